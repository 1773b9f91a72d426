{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by='month', order_by='month') }}
SELECT toYYYYMM(at) AS month, sum(amount) AS amount FROM {{ ref('paid') }} GROUP BY month

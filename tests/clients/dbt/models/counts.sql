{{ config(materialized='materialized_view', engine='SummingMergeTree', order_by='country') }}
SELECT country, count() AS n FROM {{ source('raw', 'orders') }} GROUP BY country

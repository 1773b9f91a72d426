{{ config(materialized='view') }}
SELECT id, country, amount, at FROM {{ source('raw', 'orders') }} WHERE amount > 0

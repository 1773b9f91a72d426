{{ config(materialized='table', order_by='name', persist_docs={'relation': true, 'columns': true}) }}
SELECT name, sum(amount) AS amount, uniqExact(id) AS orders
FROM {{ ref('paid') }} JOIN {{ ref('countries') }} USING country
GROUP BY name

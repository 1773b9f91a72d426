{{ config(materialized='incremental', order_by='id', incremental_strategy='append') }}
SELECT id, amount, at FROM {{ ref('paid') }}
{% if is_incremental() %} WHERE at > (SELECT max(at) FROM {{ this }}) {% endif %}

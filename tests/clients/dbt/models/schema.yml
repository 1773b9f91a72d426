version: 2
sources:
  - name: raw
    schema: "{{ env_var('DBT_SCHEMA') }}"
    tables: [{name: orders}]
models:
  - name: revenue
    description: Revenue by country
    columns:
      - name: name
        description: The country's name
        data_tests: [unique, not_null]

shop:
  target: test
  outputs:
    test:
      type: clickhouse
      driver: "{{ env_var('DBT_DRIVER') }}"
      host: 127.0.0.1
      port: "{{ env_var('DBT_PORT') | as_number }}"
      schema: "{{ env_var('DBT_SCHEMA') }}"
      use_lw_deletes: true

apiVersion: 1
datasources:
  - name: chshift
    type: grafana-clickhouse-datasource
    isDefault: true
    jsonData: {host: chshift, port: 9000, protocol: native, username: default}
    secureJsonData: {password: chshift}

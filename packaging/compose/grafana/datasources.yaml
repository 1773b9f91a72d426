# All but the first answer only while their profile runs.
apiVersion: 1
datasources:
  - name: chshift
    type: grafana-clickhouse-datasource
    isDefault: true
    jsonData: {host: chshift, port: 9000, protocol: native, username: default}
    secureJsonData: {password: chshift}
  - name: chshift-starrocks
    type: grafana-clickhouse-datasource
    jsonData: {host: chshift-starrocks, port: 9000, protocol: native, username: default}
    secureJsonData: {password: chshift}
  - name: chshift-doris
    type: grafana-clickhouse-datasource
    jsonData: {host: chshift-doris, port: 9000, protocol: native, username: default}
    secureJsonData: {password: chshift}
  - name: chshift-citus
    type: grafana-clickhouse-datasource
    jsonData: {host: chshift-citus, port: 9000, protocol: native, username: default}
    secureJsonData: {password: chshift}
  - name: chshift-migration
    type: grafana-clickhouse-datasource
    jsonData: {host: chshift-migration, port: 9000, protocol: native, username: default}
    secureJsonData: {password: chshift}

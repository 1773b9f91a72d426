# Prometheus alert rules for the admin port's metrics.
groups:
  - name: chshift
    rules:
      - alert: ChshiftBackendDown
        expr: chshift_backend_up == 0 or on (instance) rate(chshift_queries_total{outcome="backend_down"}[2m]) > 0
        for: 3m
        annotations: {summary: "{{ $labels.instance }} cannot reach its backend"}
      - alert: ChshiftOverloaded
        expr: rate(chshift_queries_total{outcome="overloaded"}[5m]) > 0
        for: 10m
        annotations: {summary: "{{ $labels.instance }} turns queries away because of its limits"}
      - alert: ChshiftClickHouseDown
        expr: chshift_clickhouse_up == 0
        for: 1m
        annotations: {summary: "{{ $labels.instance }} cannot reach ClickHouse"}
      - alert: ChshiftTableStale
        expr: chshift_table_stale == 1
        for: 1h
        annotations: {summary: "{{ $labels.database }}.{{ $labels.table }} needs `chshift copy --repair`"}
      - alert: ChshiftTableBehind
        expr: chshift_table_lag_seconds > 300
        annotations: {summary: "Dual writes to {{ $labels.database }}.{{ $labels.table }} do not reach the backend"}
      - alert: ChshiftFoundDifference
        expr: increase(chshift_verdicts_total{verdict=~"different|header_differs"}[1h]) > 0
        annotations: {summary: "The backend's answer differed from ClickHouse's: see `chshift report`"}
      - alert: ChshiftRefusesQueries
        expr: increase(chshift_queries_total{outcome="refused"}[1h]) > 0
        annotations: {summary: "Clients of {{ $labels.instance }} send SQL that it cannot translate"}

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
      - alert: ChshiftRefusesQueries
        expr: increase(chshift_queries_total{outcome="refused"}[1h]) > 0
        annotations: {summary: "Clients of {{ $labels.instance }} send SQL that it cannot translate"}

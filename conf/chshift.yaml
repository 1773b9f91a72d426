# chshift's configuration. Only backend.url is needed; docs/configuration.md describes every key.
# Check a change with `chshift serve --check --config FILE`, and apply it with SIGHUP.

backend:
  url: postgres://chshift@127.0.0.1/analytics
  # password_file: postgres.password
  max_connections: 32

listen:
  http: 127.0.0.1:8123
  native: 127.0.0.1:9000
  # admin: 127.0.0.1:9363
  # https: 0.0.0.0:8443
  # native_tls: 0.0.0.0:9440

# tls: {certificate: chshift.crt, key: chshift.key}

# Exact ClickHouse types for tables that other tools made.
# schema: [tables.sql]
# types: {date_time: UInt32, logs.events.date_time: String}

# behave_like: {version: "24.8", timezone: UTC}

# In front of a running ClickHouse (docs/migration.md).
# clickhouse: {http: "http://ch:8123", native: "ch:9000"}
# writes: both
# routes:
#   - {match: {ready: true}, serve: backend, compare: 10%}
#   - {serve: clickhouse, compare: 100%}

users:
  default: {} # no password, so from loopback only
  # grafana:
  #   password_sha256: …   # printf %s 'the password' | sha256sum
  #   readonly: true
  #   networks: [10.0.0.0/8]
  #   max_concurrent_queries: 16
  #   max_execution_time: 60s

log:
  queries: true

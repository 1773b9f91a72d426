# ClickHouse answers, and each read is compared with Postgres. docs/migration.md has the next steps.
clickhouse: {http: "http://clickhouse:8123", native: "clickhouse:9000", password_file: clickhouse.password}
backend: {url: "postgres://chshift:chshift@migration-postgres/chshift"}
routes:
  - {serve: clickhouse, compare: 100%}
listen: {http: "0.0.0.0:8123", native: "0.0.0.0:9000"}
users:
  default: {password_sha256: 097eb59fdb87f962bf36ccd39bd570c83d54a380d152b58f7ddb128c7047581c}
log: {queries: true}

# A trial set-up. `docker compose up` starts Postgres, chshift in front of it, and Grafana on http://127.0.0.1:3000.
# `--profile starrocks`, `doris`, `citus` or `migration` adds that backend with a chshift of its own.
# Every password is `chshift`, so ports are published on loopback only.
x-chshift: &chshift
  build: {context: ., dockerfile: packaging/Dockerfile}
  stop_grace_period: 45s

x-postgres: &postgres
  image: postgres:15
  environment: {POSTGRES_USER: chshift, POSTGRES_PASSWORD: chshift}
  shm_size: 1gb

services:
  postgres:
    <<: *postgres
    volumes: ["postgres:/var/lib/postgresql/data"]

  chshift:
    <<: *chshift
    volumes: ["./packaging/compose/postgres.yaml:/etc/chshift/chshift.yaml:ro"]
    ports: ["127.0.0.1:8123:8123", "127.0.0.1:9000:9000"]
    depends_on: [postgres]

  grafana:
    image: grafana/grafana:11.6.0
    environment: {GF_INSTALL_PLUGINS: grafana-clickhouse-datasource, GF_SECURITY_ADMIN_PASSWORD: chshift}
    volumes: ["./packaging/compose/grafana:/etc/grafana/provisioning/datasources:ro"]
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [chshift]

  starrocks:
    profiles: [starrocks]
    image: starrocks/allin1-ubuntu:3.3-latest

  chshift-starrocks:
    <<: *chshift
    profiles: [starrocks]
    volumes: ["./packaging/compose/starrocks.yaml:/etc/chshift/chshift.yaml:ro"]
    ports: ["127.0.0.1:8124:8123", "127.0.0.1:9001:9000"]
    depends_on: [starrocks]

  doris:
    profiles: [doris]
    image: dyrnq/doris:3.0.6
    environment: {RUN_MODE: standalone}

  chshift-doris:
    <<: *chshift
    profiles: [doris]
    volumes: ["./packaging/compose/doris.yaml:/etc/chshift/chshift.yaml:ro"]
    ports: ["127.0.0.1:8125:8123", "127.0.0.1:9002:9000"]
    depends_on: [doris]

  citus:
    <<: *postgres
    profiles: [citus]
    image: citusdata/citus:12.1

  chshift-citus:
    <<: *chshift
    profiles: [citus]
    volumes: ["./packaging/compose/citus.yaml:/etc/chshift/chshift.yaml:ro"]
    ports: ["127.0.0.1:8126:8123", "127.0.0.1:9003:9000"]
    depends_on: [citus]

  clickhouse:
    profiles: [migration]
    image: clickhouse/clickhouse-server:latest
    environment: {CLICKHOUSE_PASSWORD: chshift}

  migration-postgres:
    <<: *postgres
    profiles: [migration]

  chshift-migration:
    <<: *chshift
    profiles: [migration]
    volumes:
      - ./packaging/compose/migration.yaml:/etc/chshift/chshift.yaml:ro
      - ./packaging/compose/clickhouse.password:/etc/chshift/clickhouse.password:ro
      - state:/var/lib/chshift
    ports: ["127.0.0.1:8127:8123", "127.0.0.1:9004:9000"]
    depends_on: [clickhouse, migration-postgres]

volumes:
  postgres:
  state:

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

  # Doris's images want fixed addresses, and vm.max_map_count=2000000 on the host.
  doris:
    profiles: [doris]
    image: apache/doris:fe-3.0.5
    environment: {FE_SERVERS: "fe1:172.28.80.2:9010", FE_ID: 1}
    networks: {doris: {ipv4_address: 172.28.80.2}}

  doris-be:
    profiles: [doris]
    image: apache/doris:be-3.0.5
    environment: {FE_SERVERS: "fe1:172.28.80.2:9010", BE_ADDR: "172.28.80.3:9050"}
    networks: {doris: {ipv4_address: 172.28.80.3}}
    depends_on: [doris]

  chshift-doris:
    <<: *chshift
    profiles: [doris]
    volumes: ["./packaging/compose/doris.yaml:/etc/chshift/chshift.yaml:ro"]
    ports: ["127.0.0.1:8125:8123", "127.0.0.1:9002:9000"]
    networks: {default: {}, doris: {ipv4_address: 172.28.80.4}}
    depends_on: [doris-be]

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

networks:
  doris: {ipam: {config: [{subnet: 172.28.80.0/24}]}}

volumes:
  postgres:
  state:

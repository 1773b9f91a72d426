# A trial set-up: Postgres, chshift in front of it, and Grafana on http://127.0.0.1:3000 with chshift as its
# ClickHouse. Every password is `chshift`, so ports are published on loopback only.
services:
  postgres:
    image: postgres:15
    environment: {POSTGRES_USER: chshift, POSTGRES_PASSWORD: chshift}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 1gb

  chshift:
    build: {context: ., dockerfile: packaging/Dockerfile}
    volumes: ["./packaging/compose/chshift.yaml:/etc/chshift/chshift.yaml:ro"]
    ports: ["127.0.0.1:8123:8123", "127.0.0.1:9000:9000"]
    depends_on: [postgres]
    stop_grace_period: 45s

  grafana:
    image: grafana/grafana:11.6.0
    environment: {GF_INSTALL_PLUGINS: grafana-clickhouse-datasource, GF_SECURITY_ADMIN_PASSWORD: chshift}
    volumes: ["./packaging/compose/datasource.yaml:/etc/grafana/provisioning/datasources/chshift.yaml:ro"]
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [chshift]

volumes:
  postgres:

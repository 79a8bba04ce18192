# `docker compose up` runs one hub on its own folder, with workers.
# `docker compose up balancer worker` runs two hubs on PostgreSQL instead: see docs/deployment.md.
name: crystal-hub

x-service: &service
  build: .
  restart: unless-stopped
  init: true

x-backends: &backends
  redis: {condition: service_healthy}
  chroma: {condition: service_healthy}

x-often: &often
  interval: 10s
  timeout: 5s
  start_period: 60s

services:
  hub:
    <<: *service
    command: crystal-hub serve --data /data --host 0.0.0.0 --port 7717 --redis redis://redis:6379 --chroma http://chroma:8000
    ports: ["127.0.0.1:7717:7717"]
    volumes: ["hub:/data"]
    depends_on: *backends
    stop_grace_period: 30s
    healthcheck: &answers
      <<: *often
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:7717/healthz').raise_for_status()"]

  balancer:
    profiles: [cluster]
    image: haproxy:3.0-alpine
    restart: unless-stopped
    environment: {LISTEN: ":7717", HUB_1: "hub-1:7717", HUB_2: "hub-2:7717"}
    volumes: ["./scripts/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:7717:7717"]
    depends_on: [hub-1, hub-2]

  hub-1: &replica
    <<: *service
    profiles: [cluster]
    command: crystal-hub serve --host 0.0.0.0 --redis redis://redis:6379 --chroma http://chroma:8000
    environment:
      CRYSTAL_HUB_DATABASE: postgresql://hub@postgres/hub
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["models:/models"]
    depends_on:
      <<: *backends
      postgres: {condition: service_healthy}
    stop_grace_period: 30s
    healthcheck: *answers

  hub-2: *replica

  # It refuses to start without a password.
  postgres:
    profiles: [cluster]
    image: postgres:17-alpine
    restart: unless-stopped
    environment: {POSTGRES_USER: hub, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:-}"}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, hub]

  worker:
    <<: *service
    command: crystal-hub worker --redis redis://redis:6379 --chroma http://chroma:8000 --pulse /tmp/pulse
    volumes: ["models:/models"]
    depends_on: *backends
    deploy: {replicas: 2}
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import os, time; assert time.time() - os.path.getmtime('/tmp/pulse') < 10"]

  chroma:
    <<: *service
    command: chroma run --path /data --host 0.0.0.0 --port 8000
    volumes: ["chroma:/data"]
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/api/v2/heartbeat').raise_for_status()"]

  # Redis saves nothing: jobs carry agents' text, and the hub makes any lost job again.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: redis-server --bind 0.0.0.0 --port 6379 --protected-mode no --dir /data --save ""
    volumes: ["redis:/data"]
    healthcheck:
      <<: *often
      test: [CMD, redis-cli, -p, "6379", ping]

volumes:
  hub:
  models:
  chroma:
  redis:
  postgres:

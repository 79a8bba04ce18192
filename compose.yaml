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
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:7717/healthz').raise_for_status()"]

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

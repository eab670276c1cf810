# A hall on three NATS nodes, with two replicas of each service. docs/operating.md has the rest.
#
#   make secrets                        writes .env; no secret has a default
#   docker compose up --build --wait    http://127.0.0.1:8000
#   docker compose up --wait --scale table=4
#   docker compose --profile monitoring up --wait
#
# `make cluster` reads this file too, and runs the same as local processes.

name: stakehall

x-node: &node
  image: nats:2.15.1-alpine
  command: [--config, /etc/nats/nats.conf]
  restart: unless-stopped
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
    interval: 5s
    start_period: 5m

x-node-environment: &node-environment
  NATS_LISTEN: '"0.0.0.0:4222"'
  NATS_CLUSTER_LISTEN: '"0.0.0.0:6222"'
  NATS_MONITOR: '"127.0.0.1:8222"'
  NATS_STORE: /data
  NATS_ROUTES: >-
    ["nats://route:${NATS_ROUTE_PASSWORD:?run make secrets}@nats-1:6222",
    "nats://route:${NATS_ROUTE_PASSWORD:?run make secrets}@nats-2:6222",
    "nats://route:${NATS_ROUTE_PASSWORD:?run make secrets}@nats-3:6222"]
  NATS_ROUTE_PASSWORD: ${NATS_ROUTE_PASSWORD:?run make secrets}
  NATS_GATEWAY_PASSWORD: &gateway-password ${NATS_GATEWAY_PASSWORD:?run make secrets}
  NATS_MATCHMAKING_PASSWORD: &matchmaking-password ${NATS_MATCHMAKING_PASSWORD:?run make secrets}
  NATS_WALLET_PASSWORD: &wallet-password ${NATS_WALLET_PASSWORD:?run make secrets}
  NATS_TABLE_PASSWORD: &table-password ${NATS_TABLE_PASSWORD:?run make secrets}
  NATS_CLOCK_PASSWORD: &clock-password ${NATS_CLOCK_PASSWORD:?run make secrets}
  NATS_HISTORY_PASSWORD: &history-password ${NATS_HISTORY_PASSWORD:?run make secrets}
  NATS_BOTS_PASSWORD: &bots-password ${NATS_BOTS_PASSWORD:?run make secrets}
  NATS_AUDITOR_PASSWORD: &auditor-password ${NATS_AUDITOR_PASSWORD:?run make secrets}
  NATS_ARCHIVER_PASSWORD: &archiver-password ${NATS_ARCHIVER_PASSWORD:?run make secrets}
  NATS_HALL_PASSWORD: ${NATS_HALL_PASSWORD:?run make secrets}

x-hall: &hall
  image: stakehall:2.0.0
  pull_policy: never
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  configs: [{source: settings, target: /home/stakehall/stakehall.yml}]

x-service: &service
  <<: *hall
  restart: unless-stopped
  deploy: {replicas: 2}
  volumes: [/home/stakehall/data]  # one for each replica, holding only what it can rebuild
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:9100/readyz')"]
    interval: 10s
    start_period: 1m

x-service-environment: &service-environment
  STAKEHALL_NATS: nats://nats-1:4222,nats://nats-2:4222,nats://nats-3:4222
  STAKEHALL_REPLICAS: "3"
  STAKEHALL_HOST: 0.0.0.0
  STAKEHALL_METRICS_PORT: "9100"

# The archive is a volume, unless .env names a bucket and its AWS_* variables: see docs/archive.md.
x-archive-environment: &archive-environment
  <<: *service-environment
  STAKEHALL_ARCHIVE_URL: ${STAKEHALL_ARCHIVE_URL:-/home/stakehall/archive}
  STAKEHALL_ARCHIVE_KEY: ${STAKEHALL_ARCHIVE_KEY:?run make secrets}
  AWS_ACCESS_KEY_ID:
  AWS_SECRET_ACCESS_KEY:
  AWS_REGION:
  AWS_ENDPOINT_URL:

x-limited-archive-environment: &limited-archive-environment
  <<: *archive-environment
  STAKEHALL_ARCHIVE_KEY: ${LIMITED_ARCHIVE_KEY:?run make secrets}  # it opens no match

x-archive-reader: &archive-reader
  <<: *service
  volumes: [/home/stakehall/data, "archive:/home/stakehall/archive:ro"]

services:
  nats-1:
    <<: *node
    environment: {<<: *node-environment, NATS_NAME: nats-1}
    volumes: ["./deploy/nats:/etc/nats:ro", "nats-1:/data"]
  nats-2:
    <<: *node
    environment: {<<: *node-environment, NATS_NAME: nats-2}
    volumes: ["./deploy/nats:/etc/nats:ro", "nats-2:/data"]
  nats-3:
    <<: *node
    environment: {<<: *node-environment, NATS_NAME: nats-3}
    volumes: ["./deploy/nats:/etc/nats:ro", "nats-3:/data"]

  gateway:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile}  # the one image that every service runs
    pull_policy: build
    command: [serve, gateway]
    environment:
      <<: *service-environment
      STAKEHALL_NATS_PASSWORD: *gateway-password
      STAKEHALL_ADMIN_TOKEN: ${STAKEHALL_ADMIN_TOKEN:?run make secrets}
      STAKEHALL_SIGNING_KEY: ${STAKEHALL_SIGNING_KEY:?run make secrets}
      # Only the proxy can reach a gateway, and it drops any X-Forwarded-For that a client sends.
      STAKEHALL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  matchmaking:
    <<: *archive-reader
    command: [serve, matchmaking]
    environment: {<<: *limited-archive-environment, STAKEHALL_NATS_PASSWORD: *matchmaking-password}
  wallet:
    <<: *archive-reader
    command: [serve, wallet]
    environment: {<<: *limited-archive-environment, STAKEHALL_NATS_PASSWORD: *wallet-password}
  table:
    <<: *archive-reader
    command: [serve, table]
    environment: {<<: *archive-environment, STAKEHALL_NATS_PASSWORD: *table-password}
  clock:
    <<: *service
    command: [serve, clock]
    environment: {<<: *service-environment, STAKEHALL_NATS_PASSWORD: *clock-password}
  history:
    <<: *archive-reader
    command: [serve, history]
    environment: {<<: *limited-archive-environment, STAKEHALL_NATS_PASSWORD: *history-password}
  bots:
    <<: *service
    command: [serve, bots]
    environment: {<<: *service-environment, STAKEHALL_NATS_PASSWORD: *bots-password}

  # Name the networks in stakehall.yml. A nick is one connection, so there is one replica.
  irc:
    <<: *service
    profiles: [irc]
    deploy: {replicas: 1}
    command: [serve, irc]
    environment:
      STAKEHALL_HOST: 0.0.0.0
      STAKEHALL_METRICS_PORT: "9100"
      STAKEHALL_IRC_GATEWAY: http://proxy:8000
      STAKEHALL_ADMIN_TOKEN: ${STAKEHALL_ADMIN_TOKEN:?run make secrets}
    volumes: ["irc:/home/stakehall/data"]

  # docker compose run --rm auditor status
  auditor:
    <<: *hall
    profiles: [tools]
    command: [status]
    environment: {<<: *archive-environment, STAKEHALL_NATS_PASSWORD: *auditor-password}
    volumes: ["archive:/home/stakehall/archive:ro"]

  # docker compose run --rm archiver
  archiver:
    <<: *hall
    profiles: [tools]
    command: [archive]
    environment: {<<: *archive-environment, STAKEHALL_NATS_PASSWORD: *archiver-password}
    volumes: ["archive:/home/stakehall/archive"]

  proxy:
    image: caddy:2.11-alpine
    restart: unless-stopped
    ports: ["${PUBLISH_AT:-127.0.0.1:8000}:8000"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "proxy:/data"]  # /data holds the certificates
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/readyz"]
      interval: 5s
      start_period: 2m

  prometheus:
    image: prom/prometheus:v2.55.1
    profiles: [monitoring]
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
  grafana:
    image: grafana/grafana:11.6.0
    profiles: [monitoring]
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run make secrets}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/stakehall.json
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/stakehall.yml:ro
      - ./deploy/grafana/provider.yml:/etc/grafana/provisioning/dashboards/stakehall.yml:ro
      - ./deploy/grafana/stakehall.json:/etc/grafana/dashboards/stakehall.json:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

configs:
  settings: {file: ./stakehall.yml}

volumes:
  nats-1:
  nats-2:
  nats-3:
  archive:
  irc:
  proxy:
  prometheus:

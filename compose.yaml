# Paatra with PostgreSQL, Redis and a worker for each queue. docs/deployment.md says how to start it.
name: paatra

x-paatra: &paatra
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    PAATRA_DATABASE_URL: postgresql://paatra@postgresql/paatra
    PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it in .env}
    PAATRA_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
  volumes:
    - data:/data

x-worker: &worker
  <<: *paatra
  cpu_shares: 128 # of 1024, so that saves come before background work
  healthcheck:
    disable: true # the web service's /healthz reports on the workers
  depends_on:
    web:
      condition: service_healthy # it alone migrates the database

services:
  web:
    <<: *paatra
    command: [serve, --host=0.0.0.0, --no-workers, --processes=2]
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgresql:
        condition: service_healthy
      redis:
        condition: service_healthy

  worker:
    <<: *worker
    command: [worker, --queue=default]

  slow-worker:
    <<: *worker
    command: [worker, --queue=slow]

  postgresql:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: paatra
      POSTGRES_PASSWORD: *postgres-password
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, on which it does not listen while it sets up a new database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paatra]
      interval: 5s
      start_period: 5m

  redis:
    image: redis:7.2-bookworm
    restart: unless-stopped
    # It only wakes the workers, so it keeps nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

volumes:
  data:
  postgresql:

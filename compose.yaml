# A team server: docs/team.md explains it. Only the web port is published.
x-triptych: &triptych
  build: .
  restart: unless-stopped
  init: true

services:
  web:
    <<: *triptych
    environment:
      TRIPTYCH_TOKEN: ${TRIPTYCH_TOKEN:?Set it in a file named .env}
      TRIPTYCH_PREFIX: ${TRIPTYCH_PREFIX:-}
      TRIPTYCH_SCHEDULER: tcp://scheduler:8786
      TRIPTYCH_CACHE_URL: redis://redis:6379/0
    ports: ["${TRIPTYCH_PUBLISH:-8050}:8050"]
    volumes: [home:/data]
    networks: [default, inside]
    depends_on: [scheduler, redis]

  scheduler:
    <<: *triptych
    command: dask scheduler --port 8786 --no-dashboard
    networks: [inside]
    healthcheck: { disable: true }

  worker:
    <<: *triptych
    command: dask worker tcp://scheduler:8786 --nworkers ${WORKERS:-4} --nthreads 1 --memory-limit 0 --no-dashboard
    volumes: [home:/data]
    networks: [inside]
    healthcheck: { disable: true }

  redis:
    image: redis:7-alpine
    command: redis-server --save "" --maxmemory ${REDIS_MEMORY:-4gb} --maxmemory-policy allkeys-lru
    restart: unless-stopped
    networks: [inside]

networks:
  inside: { internal: true }

volumes:
  home:

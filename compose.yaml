# Readpaths on PostgreSQL. The settings come from .env beside this file; see docs/deployment.md.

name: readpaths

services:
  readpaths:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    env_file: .env
    environment:
      READPATHS_DATA_DIR: /data
      DATABASE_URL: postgres://readpaths@database/readpaths
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: readpaths
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=readpaths]
      interval: 5s
      retries: 12

volumes:
  data:
  database:

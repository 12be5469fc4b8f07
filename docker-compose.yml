# Settings go in a file named .env beside this one. See docs/server.md.

x-elobook: &elobook
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://elobook@database/elobook
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
    # Only the host can reach the port, and its proxy comes in through one of Docker's networks.
    ELOBOOK_TRUSTED_PROXIES: ${ELOBOOK_TRUSTED_PROXIES:-172.16.0.0/12,192.168.0.0/16}
  volumes:
    - data:/data

services:
  app:
    <<: *elobook
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: elobook
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=elobook]
      interval: 3s
      retries: 20

  # Publishes each list when it is due: docker compose --profile publisher up -d
  publisher:
    <<: *elobook
    profiles: [publisher]
    command: [sh, -c, "while :; do elobook publish --due; sleep 3600; done"]
    healthcheck:
      disable: true
    depends_on:
      app:
        condition: service_healthy

volumes:
  data:
  database:

# Put DISCORD_TOKEN=... in a file named .env beside this one, and run: docker compose up -d
#
# For PostgreSQL in place of SQLite, add these to .env:
#   COMPOSE_PROFILES=postgres
#   POSTGRES_PASSWORD=letters-and-digits
#   NTTBOT_DATABASE__URL=postgresql://nttbot:letters-and-digits@postgres/nttbot
name: nttbot

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
    # Docker may restart a container every ten seconds, and Discord resets a token after 1,000
    # logins in a day. So a start that comes within two minutes of the last one waits.
    restart: unless-stopped
    command:
      - sh
      - -c
      - |
        if [ -n "$$(find . -maxdepth 1 -name .started -mmin -2)" ]; then
          echo "The last start was a moment ago; waiting two minutes."
          sleep 120
        fi
        touch .started && exec nttbot run
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: nttbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, nttbot]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:

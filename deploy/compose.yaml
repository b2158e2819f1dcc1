# docs/hosting.md says how to use this. Passwords come from the environment, or from .env here.
name: sparf-gm

services:
  gm:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      - GM_IMAP_PASSWORD
      - GM_SMTP_PASSWORD
      - GM_REFRESH_TOKEN
      - PGPASSWORD
    volumes:
      - home:/var/lib/sparf-gm
      - site:/var/www/sparf-gm
    restart: unless-stopped
    stop_grace_period: 90s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  # Only with --profile postgres. In gm.toml: database = "postgresql://gm@db/gm"
  db:
    profiles:
      - postgres
    image: postgres:15
    environment:
      POSTGRES_USER: gm
      POSTGRES_PASSWORD: ${PGPASSWORD:-}
    volumes:
      - db:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  home:
  site:
  db:

services:
  bot:
    build: .
    env_file: .env
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - data:/data
      # For your own Bot API server, its --dir at the same path:
      # - /var/lib/telegram-bot-api:/var/lib/telegram-bot-api:ro
    logging:
      driver: local # rotates, so logs cannot fill the disk
    # For a webhook behind a proxy on this host:
    # ports: ["127.0.0.1:8080:8080"]

volumes:
  data:

"""The Telegram frontend: receive, store, handle, send."""

"""The same bot at a prompt."""

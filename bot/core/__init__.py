"""What features share: messages, the registry, buttons, text and cards."""

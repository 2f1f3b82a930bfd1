"""Counting by itself: the messages of connected chats, applied to a book as they come."""

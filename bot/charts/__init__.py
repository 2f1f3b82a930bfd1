"""Draws the statistics as PNG charts."""

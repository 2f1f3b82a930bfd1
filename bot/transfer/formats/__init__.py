"""One file for each format that can be imported, and the helpers that they share."""

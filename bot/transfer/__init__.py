"""Import and export: files to records, records into books, and back."""

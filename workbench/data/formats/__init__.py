"""A file for each format, and their registry."""

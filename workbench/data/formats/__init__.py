"""A file a format, listed in `table.py`. Those that it does not list serve several."""

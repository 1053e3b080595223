"""A file a format, listed in `table.py`. `columns.py` and `rows.py` serve several."""

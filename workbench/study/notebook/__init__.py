"""A study as a notebook: its parameters, papermill, the HTML page and its exports."""

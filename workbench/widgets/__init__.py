"""Interactive views, each a thin layer over a plain function."""

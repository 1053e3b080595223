"""A table as text, Markdown and LaTeX; the names in it; the figures' style."""

"""One run: its settings, the training loop, scoring, and the tagger that comes out."""

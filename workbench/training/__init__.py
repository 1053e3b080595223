"""One run, from its settings to a scored tagger."""

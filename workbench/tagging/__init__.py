"""A trained tagger: load it, tag with it, score it and save it."""

"""Where a corpus comes from: the catalogue, downloads, the demo and a user's own files."""

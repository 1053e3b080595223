"""States to scores: the potential functions, their table of names, and CRFHead."""

"""Which runs a study has: its grid, spaces, trials, winners and matching."""

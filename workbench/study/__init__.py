"""Many runs: grid, run store, statistics, tables, figures and the notebook runner."""

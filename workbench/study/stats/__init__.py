"""From runs to estimates, contrasts and verdicts. It draws nothing."""

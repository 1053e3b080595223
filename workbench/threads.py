"""How long torch's threads spin while they wait for each other."""

import os

_BUSY_PERCENT = 25


def choose_spin() -> None:
    """Spinning makes training crawl where cores are shared, and sleeping slows an idle machine.

    OpenMP reads this when torch is imported. A user's own choice stands.
    """
    if {"OMP_WAIT_POLICY", "GOMP_SPINCOUNT", "KMP_BLOCKTIME"}.isdisjoint(os.environ):
        import psutil  # which a light install lacks

        if psutil.cpu_percent(interval=0.05) > _BUSY_PERCENT:
            os.environ["OMP_WAIT_POLICY"] = "PASSIVE"

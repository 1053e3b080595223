"""How long torch's threads spin while they wait for each other."""

import os

_POLICY = {"OMP_WAIT_POLICY": "PASSIVE", "GOMP_SPINCOUNT": "300"}


def spin_briefly() -> None:
    """Long spinning makes training crawl where cores are shared, and none slows an idle machine.

    OpenMP reads this when torch is imported. A user's own choice stands.
    """
    if {*_POLICY, "KMP_BLOCKTIME"}.isdisjoint(os.environ):
        os.environ.update(_POLICY)

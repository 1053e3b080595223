"""How long torch's threads spin while they wait for each other."""

import os


def spin_briefly() -> None:
    """By default they spin for milliseconds, so where cores are shared, training crawls.

    OpenMP reads this when torch is imported. A user's own choice stands.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "1000")  # GNU's, on Linux
        os.environ.setdefault("KMP_BLOCKTIME", "1")  # LLVM's and Intel's, in milliseconds

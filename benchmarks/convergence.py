"""Runs of doubling length, on dev, from which the rule for `converged` comes.

    python -m benchmarks.convergence [CASE]...

It adds each run's curve to figures/recipe/convergence.csv, and skips the runs that are there.
"""

import logging
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import torch

from benchmarks.recipe import TENTHS
from workbench import RunConfig
from workbench.training.checks import converged
from workbench.training.resolve import corpus_for, resolve
from workbench.training.run import fit

TABLE = Path("figures/recipe/convergence.csv")
CHUNKING, POS = TENTHS["chunking-tenth"], {"corpus": "ud-vi-vtb", "task": "upos"}
CASES: dict[str, dict[str, Any]] = {
    "chunking": CHUNKING | {"potential": "vanilla"},
    "chunking-deep": CHUNKING | {"potential": "d-quadrilinear", "layers": 2},
    "pos": POS | {"potential": "vanilla", "fraction": 0.5},
    "ner": TENTHS["es-tenth"] | {"potential": "two-bilinear"},
    "held-out": CHUNKING | {"potential": "vanilla", "layers": 3, "recipe": "fast", "patience": 5},
}
LENGTHS = (2, 4, 8, 16, 32, 64)

if __name__ == "__main__":
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    rows = pd.read_csv(TABLE).to_dict("records") if TABLE.exists() else []
    for case in sys.argv[1:] or CASES:
        base = RunConfig(**{"recipe": "fair", "seed": 3} | CASES[case])
        corpus = replace(corpus_for(base), test=())
        plans = [*(("linear", epochs) for epochs in LENGTHS), ("until-flat", 2 * LENGTHS[-1])]
        for schedule, epochs in plans:
            run = {"case": case, "schedule": schedule, "epochs": epochs}
            if not any(run.items() <= row.items() for row in rows):
                config = resolve(base.replace(schedule=schedule, epochs=epochs), corpus)
                for row in fit(config, corpus, progress=False).history:
                    rows.append(run | {n: round(row[n], 3) for n in ("epoch", "loss", "dev")})
                TABLE.parent.mkdir(parents=True, exist_ok=True)
                pd.DataFrame(rows).to_csv(TABLE, index=False)
                print(rows[-1], flush=True)
    for (case, schedule, _), curve in pd.DataFrame(rows).groupby(["case", "schedule", "epochs"]):
        verdict = "converged" if converged(curve.to_dict("records")) else ""
        print(f"{case:14} {schedule:10} {len(curve):3} {curve['dev'].max():6.2f} {verdict}")

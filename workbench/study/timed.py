"""A study whose runs are timed fairly."""

from typing import Any

import pandas as pd

from workbench.runs import workers
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_device, hardware
from workbench.study.study import Study


class TimedStudy(Study):
    """Runs one at a time, and reuses only runs that were timed in that way on such a machine."""

    def run(self, **options: Any) -> pd.DataFrame:
        options.update(scheduler=None)
        return super().run(**options)

    def _slots(self, jobs: int | None) -> list[workers.Slot]:
        # Threads wait for each other, so on several any other work distorts the times.
        return [workers.Slot(threads=1, card=None)]

    def _conditions(self, config: RunConfig) -> str:
        device, backend = str(choose_device(config.device)), config.backend
        return f"alone on {device}: {hardware(device)}" + f", {backend}" * (backend != "auto")

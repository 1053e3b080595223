"""`vanilla` against itself with a badly scaled start, before and after tuning.

    python -m benchmarks.planted

On a tenth of CoNLL-2000 chunking, with 15 epochs and 5 seeds. The first trial leaves each start
as it is, which the recipe would not.
"""

import torch

from benchmarks.recipe import TENTHS
from workbench import RunConfig, Study, register_potential
from workbench.potentials.additive import Vanilla


@register_potential("planted")
class Planted(Vanilla):
    def __init__(self, input_size: int, num_labels: int) -> None:
        super().__init__(input_size, num_labels)
        for weight in self.parameters():
            torch.nn.init.normal_(weight, std=10)


if __name__ == "__main__":
    config = RunConfig(**TENTHS["chunking-tenth"], epochs=15, start_spread=0)
    study = Study(config, potential=["vanilla", "planted"], seed=range(1, 6))
    for stage in (study, study.tune(space={"start_spread": (0.05, 1.0)}, jobs=None)):
        stage.run(jobs=None)
        print(stage.compare({"potential": "planted"}, {"potential": "vanilla"}))

"""What training in bfloat16 costs in score, and saves in time, with the default recipe.

python -m benchmarks.precision
"""

from workbench import RunConfig, Study

CORPORA = [
    RunConfig(corpus="conll2000", task="chunking", fraction=0.1, epochs=10),
    RunConfig(corpus="ud-en-partut", task="upos", epochs=6),
]
PRECISIONS = ["bfloat16", "float32"]


def main() -> None:
    print("| Corpus | Model | Test, float32 | bfloat16 less that [95% interval] | Speed-up |")
    print("|---|---|--:|--:|--:|")
    for config in CORPORA:
        for potential in ("vanilla", "d-quadrilinear"):
            study = Study(config, potential=potential, seed=range(1, 5), precision=PRECISIONS)
            runs = study.run(progress=False).groupby("training_precision")
            gap = study.compare(*({"precision": name} for name in PRECISIONS))
            test, seconds = runs["test"].mean(), runs["train_seconds_per_epoch"].median()
            print(
                f"| `{config.corpus}` {config.task} | `{potential}` | {test['float32']:.2f} "
                f"| {gap.difference:+.2f} [{gap.low:+.2f}, {gap.high:+.2f}] "
                f"| {seconds['float32'] / seconds['bfloat16']:.2f}× |"
            )


if __name__ == "__main__":
    main()

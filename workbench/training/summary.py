"""What `workbench train` says of the tagger that it made."""

from collections.abc import Iterator

from workbench.tagging import scorecard
from workbench.training.fitting import TrainResult
from workbench.training.folding import obstacle

WIDE = 10  # points, over which an interval is too wide to act on
_FAIR_FOLDS = 4


def as_told(result: TrainResult, taught: bool) -> str:
    return scorecard.as_text(_parts(result, taught))


def _parts(result: TrainResult, taught: bool) -> Iterator[scorecard.Listing | str]:
    metrics, config = result.metrics, result.tagger.config
    folds, unit = metrics["folds"], "spans" if metrics["metric"] == "f1" else "words"
    if metrics.get("thresholds"):
        yield scorecard.threshold_table(metrics["thresholds"])
    splits = {"dev": f"over {folds} folds" if folds else "on dev", "test": "on test"}
    for split in (split for split in splits if metrics[split] is not None):
        low, high, count = (metrics[f"{split}_{name}"] for name in ("low", "high", "count"))
        yield (
            f"{metrics['metric'].capitalize()} {splits[split]}: {metrics[split]:.2f} "
            f"(95% interval {low:.1f} to {high:.1f}, from {count:,} {unit})"
        )
    if metrics["synthetic"]:
        yield "These are scores on synthetic data: no evidence about real text."
    if trained_on := metrics["test_trained_on"]:
        others = metrics["test_of_others"]
        yield "Test: " + scorecard.trained_on_text(trained_on, len(result.predictions), others)
    if folds:
        yield f"The tagger then learned from all {metrics['train_sentences']:,} sentences."
        if metrics.get("thresholds"):
            yield "To drop the spans below a confidence, give `tag` --min-confidence."
        if folds < _FAIR_FOLDS:
            yield f"Each fold had only {1 - 1 / folds:.0%} of them, so this one may do better."
    elif config.kept_epoch == "best":
        epochs = f"{metrics['best_epoch']} of {len(result.history)}"
        yield f"Best epoch on dev: {epochs}. Choosing it flatters the dev score."
    if high - low > WIDE:
        can_fold = not (folds or obstacle(config, taught))
        cure = "--folds 5" if can_fold else "More labelled sentences"
        yield f"That interval is {high - low:.0f} points wide. {cure} would narrow it."

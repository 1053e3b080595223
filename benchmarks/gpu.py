"""The GPU path's whole acceptance, in under ten minutes: tests, timings, and three whole runs.

    python -m benchmarks.gpu [--corpus NAME] [--device cpu]

It leaves out what needs a package that is not installed, goes on after a failure, and ends with
status 1 if there was one. With `--device cpu` it only tries this script.
"""

import argparse
import logging
import subprocess
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import torch

from benchmarks.chain import LABELS, Batch, hardware, in_turns
from workbench.crf.backends import choose_backend

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MOST_GAP = 5  # points of test score: a card draws other dropout masks, as another seed would


def command(words: str, seconds: int) -> None:
    import_module(words.split()[0])
    root = Path(__file__).parents[1]
    subprocess.run([sys.executable, "-m", *words.split()], cwd=root, timeout=seconds, check=True)


def kernels_are_chosen() -> None:
    import_module("triton")
    assert choose_backend("cuda", 2) == "triton", "`auto` fell back to torch: see its warning"


def graphs() -> None:
    """Capturing fails if anything waits for the card."""
    print("| Labels | A captured loss and gradient, ms | × a torch loop |\n|--:|--:|--:|")
    for labels in LABELS:
        batch, graph = Batch(labels, shared=False, device="cuda"), torch.cuda.CUDAGraph()
        ours, loop = batch.with_gradients(batch.ours), batch.with_gradients(batch.loop)
        with torch.cuda.stream(stream := torch.cuda.Stream()):
            stream.wait_stream(torch.cuda.default_stream())
            ours()
            torch.cuda.synchronize()
        with torch.cuda.graph(graph, stream=stream):
            found = ours()
        batch.unary.detach().mul_(1000)  # which the replay must see, and redo in float64
        graph.replay()
        exact = batch.chain("torch").log_prob(batch.tags)
        torch.testing.assert_close(found[0], -exact.mean())
        del exact
        batch.unary.detach().div_(1000)
        fast, slow = in_turns([graph.replay, loop], "cuda")
        print(f"| {labels} | {fast:.3f} | {slow / fast:.0f}× |")


def whole_run(corpus: str, device: str, fine_tuned: bool = False, **settings: str) -> None:
    from workbench import RunConfig, train
    from workbench.encoders.pretrained import is_at_hand
    from workbench.study.notebook.stand_in import model_for

    config = RunConfig(corpus=corpus, epochs=5, **settings)
    if fine_tuned:
        import_module("transformers")
        bert = model_for(MINILM if is_at_hand(MINILM) else None, "demo")
        config = config.replace(recipe="fine-tune", bert=bert, fraction=0.25)
    scores = []
    for place, precision in ((device, config.precision), ("cpu", "float32")):
        run = train(config.replace(device=place, precision=precision), progress=False).metrics
        rate = run["train_tokens"] / run["train_seconds_per_epoch"]
        way = f"{place}, {run['computed_in']}, {run['backend']}"
        print(f"{way}: test {run['test']:.2f}, {rate:,.0f} tokens a second")
        scores.append(run["test"])
    assert abs(scores[0] - scores[1]) <= MOST_GAP, "the scores are too far apart"


def outcome(name: str, stage: Callable[[], None]) -> str:
    print(f"\n## {name}\n", flush=True)
    try:
        stage()
    except ModuleNotFoundError as error:
        return f"left out, for want of {error.name}"
    except Exception:
        traceback.print_exc()
        return "FAILED"
    return "passed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", default="demo")
    parser.add_argument("--device", default="cuda", choices=["cuda", "cpu"])
    options = parser.parse_args()
    if (device := options.device) == "cuda" and not torch.cuda.is_available():
        sys.exit("torch sees no CUDA device. docs/crf.md says how to install for one.")
    logging.disable(logging.WARNING)
    print(f"{hardware(device)}; torch {torch.__version__}")
    run = partial(whole_run, options.corpus, device)
    on_a_card = {
        "The kernels' own check": kernels_are_chosen,
        "The chain's tests": partial(command, "pytest -q tests/crf -k cuda", 270),
        "CUDA graphs": graphs,
    }
    stages = (on_a_card if device == "cuda" else {}) | {
        "The chain's timings": partial(
            command, f"benchmarks.chain --device {device} --runs 1", 120
        ),
        "A default run": run,
        "A run in bfloat16": partial(run, precision="bfloat16", potential="d-quadrilinear"),
        "A fine-tuned run": partial(run, fine_tuned=True),
    }
    outcomes = {name: outcome(name, stage) for name, stage in stages.items()}
    print("", *(f"{name}: {said}" for name, said in outcomes.items()), sep="\n")
    sys.exit("FAILED" in outcomes.values())


if __name__ == "__main__":
    main()

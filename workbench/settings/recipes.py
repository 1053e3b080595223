"""The recipes, each as its differences from `RunConfig`'s own defaults, which are `fast`."""

from typing import Any

from workbench.components import Settings
from workbench.encoders.registry import ENCODERS
from workbench.errors import unknown_name

STOPPING_SCHEDULES = ("plateau", "until-flat")

_AS_IN_BOTH_PAPERS: dict[str, Any] = {
    "char_encoder": "lstm",
    "char_hidden_size": 50,
    "bert_projection": 0,
    "start_spread": 0.0,
    "transition_rate": 1.0,
    "patience": 10,
    "batch_size": 32,
    "margin_warm_up": 0.0,
    "word_dropout": 0.0,
    "weight_decay": 0.0,
}

RECIPES: dict[str, dict[str, Any]] = {
    "fast": {},
    "fair": {},  # the same, under the name that studies give it
    "fine-tune": {
        **{"inputs": "bert", "bert_rate": "auto", "encoder": "none"},
        **{"learning_rate": 0.002, "start_spread": 0.1, "patience": 10},
        **{"dropout": 0.1, "weight_decay": 0.01, "precision": "auto"},
    },
    # Hu et al. (2020), Table 5; what the paper leaves out follows its authors' code.
    "potentials-paper": {
        **_AS_IN_BOTH_PAPERS,
        "potential": "d-quadrilinear",
        "hidden_size": 512,
        "label_size": 20,
        "rank": 396,
        "optimizer": "sgd",
        "learning_rate": 0.1,
        "schedule": "plateau",
        "epochs": 300,
        "dropout": 0.5,
        "l2": 1e-8,
    },
    # Ma and Sun (2016). They give no batch size, and their L2 constant is lost.
    "edges-paper": {
        **_AS_IN_BOTH_PAPERS,
        "hidden_size": 300,
        "rank": 128,
        "edge_encoder": "lstm",
        "scheme": "iob2",
        "optimizer": "adagrad",
        "learning_rate": 0.1,
        "schedule": "constant",
        "epochs": 40,
        "dropout": 0.0,
        "l2": 1e-6,
    },
}

# Decay goes by the rate, and these take rates some twenty times Adam's.
_BY_OPTIMIZER = {name: {"weight_decay": 0.0} for name in ("sgd", "adagrad")}

_BY_RECIPE_AND_TASK: dict[tuple[str, str], dict[str, Any]] = {
    ("edges-paper", task): {"hidden_size": 200} for task in ("upos", "xpos", "segmentation")
}


def _for_vectors(settings: Settings) -> dict[str, Any]:
    """Pretrained rows move slowly, to stay near those of the words that training never sees."""
    if settings["recipe"] not in ("fast", "fair") or not settings["vectors"]:
        return {}
    gentle = {"table_rate": 1.0, "dropout": 0.4, "input_dropout": 0.1, "word_dropout": 0.25}
    return gentle if settings["schedule"] in STOPPING_SCHEDULES else gentle | {"averaging": 0.25}


def recipe_settings(settings: Settings) -> dict[str, Any]:
    """What follows from the recipe, the vectors, the encoder, the optimiser and the task."""
    recipe, encoder = str(settings["recipe"]), ENCODERS[str(settings["encoder"])]
    if recipe not in RECIPES:
        raise unknown_name("recipe", recipe, RECIPES)
    return (
        RECIPES[recipe]
        | _for_vectors(settings)
        | _BY_OPTIMIZER.get(str(settings["optimizer"]), {})
        | encoder.recipes.get("all", {})
        | encoder.recipes.get("fast" if recipe == "fair" else recipe, {})
        | _BY_RECIPE_AND_TASK.get((recipe, str(settings["task"])), {})
    )


def default_epochs(tokens: int, fine_tuned: bool = False) -> int:
    """Small corpora need more passes, and can afford them."""
    passes = (200_000 / tokens) ** 0.5
    return min(20, max(3, round(3 * passes))) if fine_tuned else min(30, max(5, round(15 * passes)))

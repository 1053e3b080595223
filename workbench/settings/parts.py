"""The inputs, encoder and potential that settings choose, and which settings those read."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from workbench.components import Component, Settings, option_names
from workbench.encoders.base import Encoder, Input
from workbench.encoders.own import DictionaryInput
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.potentials.base import Potential
from workbench.potentials.registry import POTENTIALS

SWITCHES = {
    "encoder": "node encoder",
    "layers": "node encoder that has layers",
    "emission": "multilinear or concat potential",
    "edge_embedding": "edge embedding, which only the edge models have",
    "vectors": "word input",
    "bert": "bert input",
    "bert_rate": "bert input",
    "bert_layers": "fine-tuned model",
    "context": "fine-tuned model",
}
"""What each of these settings is for. A size that a tagger lacks is ignored, but these are not."""

OPTIONS = {f"{role}_options": role for role in ("encoder", "potential", "criterion")}


class Parts(NamedTuple):
    inputs: dict[str, type[Input]]
    encoder: type[Encoder] | None
    potential: type[Potential]
    criterion: type[Component] | None = None
    """Only training knows it: a tagger opens without."""

    @classmethod
    def of(cls, settings: Settings) -> "Parts":
        potential = POTENTIALS[settings["potential"]]
        inputs = {name: INPUTS[name].variant(settings) for name in settings["inputs"].split("+")}
        inputs |= {"dictionary": DictionaryInput} if settings.get("dictionary") else {}
        encoder = ENCODERS[settings["encoder"]] if potential.needs_encoder else None
        return cls(inputs, encoder, potential)

    def classes(self) -> list[type[Component]]:
        others = [self.encoder, self.potential, self.criterion]
        return [*self.inputs.values(), *filter(None, others)]

    def register(self, settings: Settings) -> None:
        """Make a tagger's known under these settings' names, in a process they were sent to."""
        INPUTS.update(
            {n: self.inputs[n] for n in {*settings["inputs"].split("+")} - {*INPUTS.built_in}}
        )
        POTENTIALS[settings["potential"]] = self.potential
        if self.encoder:
            ENCODERS[settings["encoder"]] = self.encoder

    def settings_read(self, settings: Settings) -> set[str]:
        """Those that some part reads, and that its own options do not replace."""
        read = {name for kind in self.inputs.values() for name in kind.settings_read(settings)}
        for options, role in OPTIONS.items():
            if part := getattr(self, role):
                read |= {role, *(part.settings_read(settings) - settings[options].keys())}
        return read

    def options_taken(self, options: str) -> list[str]:
        part = getattr(self, OPTIONS[options])
        return option_names(part) if part else []

    def idle_switches(self, settings: Settings) -> set[str]:
        return SWITCHES.keys() - self.settings_read({**settings, **{name: {} for name in OPTIONS}})

    def refusals(self, settings: Settings, defaults: Settings) -> Iterator[str]:
        """Why these parts cannot be built as the settings say."""
        encoder, potential = (f"{role}={settings[role]!r}" for role in ("encoder", "potential"))
        if ENCODERS[settings["encoder"]].gives_logits and settings["potential"] != "softmax":
            yield f"{encoder} gives logits itself, so it implies softmax and not {potential}."
        if self.encoder and (why := self.encoder.refusal(encoder_settings(settings))):
            yield f"{encoder} {why}."
        for name in sorted(self.idle_switches(settings)):
            if settings[name] not in (defaults[name], "paper"):
                lacks = f"{potential} on inputs={settings['inputs']!r} has no {SWITCHES[name]}"
                yield f"{name}={settings[name]!r} would do nothing: {lacks}."
        for options, role in OPTIONS.items():
            if role == "criterion" and not self.criterion:
                continue
            taken = self.options_taken(options)
            for name in sorted(settings[options].keys() - set(taken)):
                known = ", ".join(taken) or "none"
                yield f"{role}={settings[role]!r} has no option {name!r}. It takes: {known}."


def encoder_settings(settings: Settings) -> dict[str, Any]:
    return {**settings, **settings["encoder_options"]}


def model_name(settings: Settings) -> str:
    """What a study calls a run: its potential, or an encoder that stands as a model by itself."""
    alone = settings["encoder"] in encoder_models() and settings["potential"] == "softmax"
    return settings["encoder"] if alone else settings["potential"]


def model_settings(name: str) -> dict[str, str]:
    """The inverse of `model_name`."""
    alone = name in encoder_models()
    return {"encoder": name, "potential": "softmax"} if alone else {"potential": name}


def encoder_models() -> list[str]:
    return [name for name, encoder in ENCODERS.items() if encoder.is_model]

"""What `start_here` does with a newcomer's file and tagger."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from workbench.data.corpus import Corpus
from workbench.data.sentence import unreachable_spans
from workbench.files import file_digest
from workbench.outputs import Outputs
from workbench.settings.config import RunConfig
from workbench.study.notebook.parameters import listed, located, mapping
from workbench.tagging.manifest import MANIFEST
from workbench.tagging.tagger import Tagger
from workbench.widgets import markup
from workbench.widgets.live import chips
from workbench.widgets.markup import Page


def config_for(file: Any, settings: Any, **defaults: Any) -> RunConfig:
    """A run on a file or several, which may have been uploaded beside the notebook."""
    files = [located(one) for one in listed("file", file)]
    given = {"corpus": files, "split": True, **defaults} | mapping("settings", settings)
    return RunConfig(**mapping("settings", given))


def labels_html(corpus: Corpus) -> Page:
    """How often each label occurs, with an example, so that a wrong column or a typo shows."""
    examples: dict[str, list[str]] = {}
    splits = {"train": corpus.train, "dev": corpus.dev, "test": corpus.test}
    for sentence in (sentence for split in splits.values() for sentence in split):
        for start, end, label, _ in chips(sentence.labels, spans=bool(corpus.scheme)):
            examples.setdefault(label or "word", []).append(" ".join(sentence.words[start:end]))
    most = max(map(len, examples.values()), default=1)
    rows = [
        (
            label,
            markup.bar(len(found) / most, f"{len(found):,}"),
            ", ".join([*dict.fromkeys(found)][:3]),
        )
        for label, found in sorted(examples.items(), key=lambda pair: -len(pair[1]))
    ]
    sizes = ", ".join(f"{len(split):,} for {name}" for name, split in splits.items())
    body = [
        markup.note(f"Sentences: {sizes}."),
        markup.table(["label", "spans" if corpus.scheme else "words", "such as"], rows),
    ]
    if lost := sum(len(unreachable_spans(sentence)) for sentence in corpus.dev + corpus.test):
        body.append(markup.warning(f"Spans of dev and test that no tokens can match: {lost:,}."))
    card = markup.card(corpus.name, *body, synthetic=corpus.synthetic)
    return markup.page(markup.columns([card]))


def keep_tagger(tagger: Tagger, out: Any) -> Path:
    """Save in `out`, or else `out-2` and so on. Only the notebook's demo is ever replaced."""
    folder = first = Path(str(out)).expanduser()
    with TemporaryDirectory() as scratch:
        tagger.save(scratch)
        manifest = Path(scratch, MANIFEST).read_bytes()  # it holds the hash of the weights
    for number in count(2):
        demo = Outputs(folder, ".start-here-demo")
        if not demo.foreign([MANIFEST]):
            break
        if (folder / MANIFEST).read_bytes() == manifest:
            return folder
        folder = first.parent / f"{first.name or 'tagger'}-{number}"
    tagger.save(folder, overwrite=True)
    if tagger.synthetic:
        demo.claim(MANIFEST, file_digest(folder / MANIFEST))
    return folder

from copy import copy
from pathlib import Path

import pytest

from tests.annotation.helpers import conll, notes
from tests.widgets.pages import texts
from workbench import Tagger
from workbench.study.notebook.parameters import corpus_entries
from workbench.training.resolve import corpus_for
from workbench.widgets.start import config_for, keep_tagger, labels_html


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_is_looked_for_where_the_lab_uploads_it_but_only_last():
    Path("notebooks").mkdir()
    for file in ("notebooks/a.txt", "notebooks/b.txt", "b.txt", "notebooks/demo"):
        Path(file).touch()
    config, uploaded = config_for("a.txt", {"test_file": "b.txt"}), str(Path("notebooks/a.txt"))
    assert (config.corpus, config.test_file) == (uploaded, "b.txt")
    assert corpus_entries("a.txt,demo") == [{"corpus": uploaded}, {"corpus": "demo"}]


@pytest.mark.parametrize("files", [["a.txt", Path("b.jsonl")], "a.txt, b.jsonl"])
def test_several_files_of_any_format_make_one_corpus(files):
    Path("notebooks").mkdir()
    Path("notebooks/a.txt").write_text(conll(notes()))
    Path("b.jsonl").write_text('{"text": "Take aspirin", "label": [[5, 12, "DRUG"]]}\n')
    corpus = corpus_for(config_for(files, {}))
    assert len(corpus.train + corpus.dev + corpus.test) == 65
    assert texts(labels_html(corpus), "tbody th") == ["PER", "LOC", "DRUG"]


def test_only_the_notebooks_own_demo_tagger_is_replaced(taggers):
    mine, another = copy(taggers["pos"]), copy(taggers["softmax"])
    mine.synthetic = another.synthetic = False
    demos = taggers["vanilla"], taggers["edge-1"]
    kept = [keep_tagger(tagger, "out").name for tagger in (*demos, mine, mine, *demos, another)]
    assert kept == ["out"] * 4 + ["out-2"] * 3
    assert Tagger.load("out").labels == mine.labels
    assert keep_tagger(demos[0], "out").name == "out-3"
    demos[1].save("out-3", overwrite=True)  # by hand, so it is now the user's
    assert keep_tagger(demos[0], "out").name == "out-4"

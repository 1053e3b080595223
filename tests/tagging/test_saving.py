import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
import torch

from workbench import InputError, Tagger, register_corpus, train

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def folder(trained, tmp_path):
    trained.tagger.save(tmp_path / "tagger")
    return tmp_path / "tagger"


def edit(folder, **changes):
    path = folder / "tagger.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def listing(folder):
    return {path.name for path in folder.iterdir()} - {".lock"}


def weights(folder):
    (path,) = folder.glob("*.safetensors")
    return path


@pytest.mark.parametrize("saved", sorted(SAVED.glob("format-*/*/")), ids=lambda path: path.name)
def test_taggers_of_released_formats_still_tag_as_they_did(saved):
    """Never remake these folders: if this fails, write a migration."""
    expected = json.loads((saved / "expected.json").read_bytes())
    tagged = Tagger.load(saved, device="cpu").tag(expected["words"], pos=expected["pos"])
    assert tagged.labels == expected["labels"]
    assert tagged.confidences == pytest.approx(expected["confidences"], abs=1e-4)


def test_the_current_format_has_a_saved_example(folder):
    version = json.loads((folder / "tagger.json").read_bytes())["format_version"]
    assert list((SAVED / f"format-{version}").iterdir())


def test_it_is_never_overwritten_unasked_and_other_files_stay(folder, small):
    other = train(small, progress=False).tagger
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="already holds a tagger"):
        other.save(folder)
    assert Tagger.load(folder).config.potential == "vanilla"
    other.save(folder, overwrite=True)
    assert Tagger.load(folder).config.potential == small.potential
    assert listing(folder) == {"notes.txt", "tagger.json", weights(folder).name}


def test_a_failed_overwrite_leaves_the_old_tagger(folder, small, monkeypatch):
    other = train(small, progress=False).tagger

    def full_disk(*arguments, **options):
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", full_disk)
    with pytest.raises(OSError, match="No space"):
        other.save(folder, overwrite=True)
    assert Tagger.load(folder).config.potential == "vanilla"


def test_racing_saves_and_loads_always_find_one_whole_tagger(folder, small, trained):
    taggers = [trained.tagger, train(small, progress=False).tagger]
    answers = [tagger.tag(["Mara", "left"]) for tagger in taggers]

    def save_then_load(tagger):
        tagger.save(folder, overwrite=True)
        return Tagger.load(folder, device="cpu").tag(["Mara", "left"])

    with ThreadPoolExecutor(4) as pool:
        assert all(answer in answers for answer in pool.map(save_then_load, taggers * 12))
    assert listing(folder) == {"tagger.json", weights(folder).name}


def test_of_two_saves_to_a_new_folder_one_is_refused(trained, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        saves = [pool.submit(trained.tagger.save, tmp_path / "new") for _ in range(2)]
    assert {type(save.exception()) for save in saves} == {InputError, type(None)}


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_leaves_one_whole_tagger(folder, small, trained):
    other = train(small, progress=False).tagger
    survivors = set()
    for steps in count():
        taken = count()

        def dying(function, taken=taken, steps=steps):
            def step(*arguments, **options):
                if next(taken) >= steps:  # and so is every later one: the dead do not tidy up
                    raise Killed
                return function(*arguments, **options)

            return step

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            for name in ("replace", "rename", "unlink"):
                patch.setattr(Path, name, dying(getattr(Path, name)))
            patch.setattr(os, "fsync", dying(os.fsync))
            other.save(folder, overwrite=True)
        survivors.add(Tagger.load(folder).config.potential)
        trained.tagger.save(folder, overwrite=True)
        assert listing(folder) == {"tagger.json", weights(folder).name}
        if next(taken) <= steps:
            break
    assert survivors == {"vanilla", small.potential}


def drop(folder, name):
    stored = json.loads((folder / "tagger.json").read_bytes())
    (stored if name in stored else stored["settings"]).pop(name)
    (folder / "tagger.json").write_text(json.dumps(stored))


DAMAGE = {
    "tagger.json lacks potential": lambda folder: drop(folder, "potential"),
    "tagger.json lacks constraints": lambda folder: drop(folder, "constraints"),
    "tagger.json lacks weights_sha256": lambda folder: drop(folder, "weights_sha256"),
    "No tagger in": lambda folder: shutil.rmtree(folder),
    "tagger.json cannot be read": lambda folder: (folder / "tagger.json").write_text('{"form'),
    "is missing": lambda folder: weights(folder).unlink(),
    "checksum": lambda folder: weights(folder).write_bytes(
        weights(folder).read_bytes()[:-1] + b"!"
    ),
    "do not fit": lambda folder: edit(folder, chain_labels=["O"]),
    "Upgrade crf-workbench": lambda folder: edit(folder, format_version=99, settings=None),
    "cannot be read": lambda folder: edit(folder, bert_folder="../elsewhere"),
}


@pytest.mark.parametrize("reason", DAMAGE)
def test_a_damaged_or_newer_tagger_is_a_clear_error(folder, reason):
    DAMAGE[reason](folder)
    with pytest.raises(InputError, match=reason):
        Tagger.load(folder)


def test_it_keeps_pretrained_vectors_for_words_that_training_lacked(small, tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("cat 2 0\nruns 0 2\nlynx 2 0.1\ntrots 0.1 2\n")
    register_corpus("pets", [(["Cat"], ["NOUN"]), (["runs"], ["VERB"])] * 20)
    config = small.replace(corpus="pets", inputs="word", vectors=vectors, potential="softmax")
    train(config.replace(epochs=15, learning_rate=0.03), progress=False).tagger.save(tmp_path / "t")
    vectors.unlink()
    tagger = Tagger.load(tmp_path / "t")
    assert [tagger.tag([word]).labels for word in ("Lynx", "trots")] == [["NOUN"], ["VERB"]]
    assert torch.equal(tagger.chain(["zzz"]).unary, tagger.chain(["qqq"]).unary)
    assert str(tmp_path) not in (tmp_path / "t" / "tagger.json").read_text()


def test_a_local_bert_travels_with_the_tagger(small, tiny_bert, tmp_path):
    source = shutil.copytree(tiny_bert, tmp_path / "bert")
    tagger = train(small.replace(inputs="bert", bert=source), progress=False).tagger
    tagger.save(tmp_path / "first")
    shutil.rmtree(source)
    Tagger.load(tmp_path / "first").save(tmp_path / "second")
    shutil.rmtree(tmp_path / "first")
    assert Tagger.load(tmp_path / "second", device="cpu").tag(["Hi"]) == tagger.tag(["Hi"])

import json
import os
import resource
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
def test_taggers_of_released_formats_still_tag_as_they_did(saved, tmp_path):
    """Never remake these folders: if this fails, write a migration."""
    expected = json.loads((saved / "expected.json").read_bytes())
    Tagger.load(saved, device="cpu").save(tmp_path)  # in today's format
    for tagger in (Tagger.load(folder, device="cpu") for folder in (saved, tmp_path)):
        tagged = tagger.tag(expected["words"], pos=expected["pos"])
        assert tagged.labels == expected["labels"]
        assert tagged.confidences == pytest.approx(expected["confidences"], abs=1e-4)
        assert "text" not in expected or tagger.tag(expected["text"]).words == expected["tokens"]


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
    "cannot be read": lambda folder: edit(folder, bert={"folder": "../elsewhere"}),
    "tagger.json does not match": lambda folder: edit(folder, language="fr"),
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


def test_no_training_word_can_be_read_from_it(small, tmp_path):
    (vectors := tmp_path / "vectors.txt").write_text("quillon 1 0\nvexley 0 1\n")
    secret = (["Quillon", "Oss-Varga", "岚", "禾", "took"], ["B-PER", "I-PER", "O", "O", "O"])
    register_corpus("secret", [secret] * 4, [(["Vexley"], ["B-PER"])])
    config = small.replace(corpus="secret", inputs="word+char+features", vectors=vectors)
    tagger = train(config, progress=False).tagger
    tagger.save(tmp_path / "t")
    text = json.dumps(json.loads((tmp_path / "t/tagger.json").read_bytes()), ensure_ascii=False)
    assert [
        w for w in ("qui", "lon", "vexley", "oss", "rga", "岚") if f'"{w}' in text.lower()
    ] == []
    assert Tagger.load(tmp_path / "t").tag(["Vexley", *secret[0]]) == tagger.tag(
        ["Vexley", *secret[0]]
    )
    train(config.replace(seed=2), progress=False).tagger.save(tmp_path / "other")
    first, other = (json.loads((tmp_path / n / "tagger.json").read_bytes()) for n in ("t", "other"))
    assert set(first["vocabularies"]["word"]).isdisjoint(other["vocabularies"]["word"])


@pytest.mark.parametrize("version", ["format-1", "format-2"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda bert: (bert / "tokenizer.json").unlink(),
        lambda bert: (file := bert / "model.safetensors").write_bytes(
            file.read_bytes()[:-1] + b"!"
        ),
        lambda bert: (bert / "added_tokens.json").write_text("{}"),
    ],
    ids=["lost", "changed", "added"],
)
def test_a_damaged_transformer_is_refused_and_saving_again_mends_it(version, damage, tmp_path):
    tagger = Tagger.load(SAVED / version / "fine-tuned")
    [bert] = shutil.copytree(SAVED / version / "fine-tuned", tmp_path / "t").glob("bert-*")
    (bert / ".DS_Store").touch()
    Tagger.load(bert.parent)
    for _ in range(2):  # the second time, the damaged folder has the name that the save wants
        [bert] = bert.parent.glob("bert-*")
        damage(bert)
        with pytest.raises(InputError, match=f"damaged: .*{bert.name}"):
            Tagger.load(bert.parent)
        tagger.save(bert.parent, overwrite=True)
        assert Tagger.load(bert.parent).tag("Mara left") == tagger.tag("Mara left")


def test_every_file_has_the_usual_mode(tmp_path):
    Tagger.load(SAVED / "format-2/fine-tuned").save(tmp_path / "t")
    (tmp_path / "usual").touch()
    modes = {path.stat().st_mode for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert modes == {(tmp_path / "usual").stat().st_mode}


@pytest.mark.parametrize("room", [100, 3000, 8000])
def test_a_full_disk_is_the_systems_error_and_leaves_nothing(room, tmp_path):
    tagger, limits = (
        Tagger.load(SAVED / "format-2/fine-tuned"),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(OSError, match=f"too large: .*{tmp_path.name}"):
            tagger.save(tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert listing(tmp_path) == set()

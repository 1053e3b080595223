from itertools import product

import numpy as np
import pytest
import torch

from tests.widgets.conftest import TINY
from tests.widgets.pages import grids, parse, texts
from workbench import InputError, RunConfig, load_corpus, register_corpus, train
from workbench.data.text import Token
from workbench.tagging.tagger import sentences_of
from workbench.widgets import markup
from workbench.widgets.inspector import edge_scores, inspector_html
from workbench.widgets.live import N_BEST, read, tagging_html
from workbench.widgets.taggers import (
    LONGEST_SENTENCE,
    MOST_SENTENCES,
    MOST_WORDS,
    TypedSentence,
    as_typed,
    open_taggers,
    read_lines,
)
from workbench.widgets.views import LiveTagging, PotentialInspector

TEXT = "Rowan praised Halson Mills"
ODD_TEXTS = [
    "",
    " \n ",
    "One",
    "One. Two!\nThree",
    "word " * (LONGEST_SENTENCE + 1),
    "x" * 10**5,
    "東京へ行く。",
    "a/B c/D",
]


def live(taggers, left, right, text=TEXT):
    return LiveTagging({name: taggers[name] for name in (left, right)}, text)


def pin(view, word, label):
    view.word.value = next(token for _, token in view.word.options if token.text == word)
    view.label.value = label


@pytest.mark.parametrize("name", ["vanilla", "d-quadrilinear", "softmax"])
@pytest.mark.parametrize("pins", [{}, {Token("Halson", 6, 12): "B-ORG"}])
def test_marginals_are_sums_over_the_paths_that_keep_the_pins(taggers, name, pins):
    tagger, text = taggers[name], "Rowan Halson Mills"
    chain, names = tagger.chain(text.split()), tagger.chain_labels
    shown = [tagger.labels.index({"S": "B", "E": "I"}.get(n[0], n[0]) + n[1:]) for n in names]
    unary = chain.unary[0].tolist()
    pairs = chain.pairwise.expand(1, 2, -1, -1)[0].tolist()
    expected = np.zeros((3, len(tagger.labels)))
    for a, b, c in product(range(len(names)), repeat=3):
        if not pins or tagger.labels[shown[b]] == "B-ORG":
            score = unary[0][a] + unary[1][b] + unary[2][c] + pairs[0][a][b] + pairs[1][b][c]
            expected[range(3), [shown[a], shown[b], shown[c]]] += np.exp(score)
    expected /= expected[0].sum()
    found = read(tagger, text, read_lines(tagger, text), pins).marginals
    np.testing.assert_allclose(found, expected, atol=1e-5)
    (grid,) = grids(tagging_html({name: tagger}, text, pins))
    on_page = [[float(row[label] or 0) for label in tagger.labels] for row in grid.values()]
    np.testing.assert_allclose(on_page, 100 * expected, atol=0.51)


def test_the_page_says_what_the_tagger_says(taggers):
    tagger, text = taggers["d-quadrilinear"], "Rowan left. Halson Mills closed."
    page = tagging_html({"mine": tagger}, text, {Token("Mills", 19, 24): "I-ORG"})
    tagged = tagger.tag(text, pinned={4: "I-ORG"}, n_best=N_BEST)
    assert texts(page, ".wb-large .wb-span small") == [
        f"{span.type} {markup.percent(span.confidence)}" for span in tagged.spans
    ]
    assert texts(page, ".wb-list th") == [markup.percent(p) for _, p in tagged.alternatives]
    assert texts(page, ".wb-title") == ["mine (d-quadrilinear) synthetic data"]


@pytest.mark.parametrize("count", [3, MOST_SENTENCES + 3])
@pytest.mark.slow
def test_a_sentence_is_read_in_its_context_even_where_that_is_not_shown(tiny_bert, count):
    config = RunConfig(recipe="fine-tune", bert=tiny_bert, context=4, potential="d-quadrilinear")
    small = {"epochs": 1, "fraction": 0.02, "scheme": "iob2", "precision": "float32"}
    tagger = train(config.replace(**small), progress=False).tagger
    text = " ".join(["Al ran.", "Bo sat.", "Cy hid.", "Di won.", "Ed!", "Flo?", "Gil."][:count])
    excerpt, whole = read_lines(tagger, text), tagger.tag(text, pinned={0: "B-LOC"})
    answer = read(tagger, text, excerpt, {Token("Al", 0, 2): "B-LOC"})
    shown = 3 * min(count, MOST_SENTENCES)
    assert answer.tagged.labels == whole.labels[:shown]
    decoded = answer.marginals[range(shown), list(map(tagger.labels.index, whole.labels[:shown]))]
    for found in (answer.tagged.confidences, decoded):
        np.testing.assert_allclose(found, whole.confidences[:shown], atol=1e-6)

    everything = [TypedSentence(tokens, None) for tokens in sentences_of(tagger, [text])]
    last = len(excerpt.lines) - 1
    alone = edge_scores(tagger, excerpt.lines[last:], 0).scores
    scores = edge_scores(tagger, excerpt.document, last).scores
    np.testing.assert_array_equal(scores, edge_scores(tagger, everything, last).scores)
    assert not np.allclose(scores, alone, atol=1e-6)


def test_a_pin_decodes_its_neighbours_again_and_can_be_lifted(taggers):
    view = live(taggers, "vanilla", "d-quadrilinear")
    before = view.result.value
    pin(view, "Mills", "I-LOC")
    for grid in grids(view.result.value):
        assert grid["Mills"]["I-LOC"] == "100"
        assert {label for label, text in grid["Halson"].items() if text} <= {"B-LOC", "I-LOC"}
    assert texts(view.words.value, ".wb-selected") == ["Mills = I-LOC"]
    view.label.value = ""
    assert view.result.value == before


def test_an_impossible_pin_is_explained_and_can_be_cleared(taggers):
    view = live(taggers, "vanilla", "softmax")
    before = view.result.value
    pin(view, "Halson", "O")
    pin(view, "Mills", "I-LOC")
    assert ["No well-formed" in text for text in texts(view.result.value, ".wb-warning")] == [1, 1]
    view.clear.click()
    assert (view.result.value, view.label.value, view.clear.disabled) == (before, "", True)


def test_pins_follow_their_words_through_edits(taggers):
    view = live(taggers, "vanilla", "softmax")
    pin(view, "Rowan", "B-ORG")
    pin(view, "Mills", "B-LOC")
    view.text.value = "Rowan very warmly praised Halson Mills"
    assert {token.text: label for token, label in view.pins.items()} == {
        "Rowan": "B-ORG",
        "Mills": "B-LOC",
    }
    view.text.value = "Rowans very warmly praised Halson Mills"
    assert texts(view.result.value, ".wb-large .wb-marked") == ["Mills", "Mills"]
    view.text.value = ""
    assert view.pins == {}


@pytest.mark.parametrize(
    "edits",
    [
        [
            "Rowan praised HHalson Mills",
            "Rowan praised HiHalson Mills",
            "Rowan praised Hi Halson Mills",
        ],
        ["Rowan praise Halson Mills", "Rowan  Halson Mills", "RowanHalson Mills", "Halson Mills"],
        ["Rowan Hailed Halson Mills", "Rowan Halson Mills"],
        ["Then Halson left"],
    ],
)
def test_the_pin_and_the_selection_stay_through_edits_beside_their_word(taggers, edits):
    view = live(taggers, "vanilla", "softmax")
    pin(view, "Halson", "B-LOC")
    for view.text.value in edits:
        assert len(view.pins) == 1
    assert texts(view.words.value, ".wb-selected") == ["Halson = B-LOC"]
    assert texts(view.result.value, ".wb-large .wb-marked") == ["Halson"] * 2


def test_a_pin_on_a_repeated_word_stays_with_its_own(taggers):
    view = live(taggers, "vanilla", "softmax", "go go")
    view.word.index = 1
    view.label.value = "B-LOC"
    view.text.value = "we go go"
    assert texts(view.words.value, "button") == ["we", "go", "go = B-LOC"]


@pytest.mark.parametrize(
    ("text", "caret", "start"),
    [
        ("I saw Mara Rowan and Mara go", 21, 21),  # "Mara Rowan and " went before the pin
        ("I saw Mara Rowan and Mara go", 25, 6),  # " Rowan and Mara" went after it
        ("I saw Mara Rowan and Mara go", 0, 21),  # no edit can have left the caret there
    ],
)
def test_the_caret_tells_a_pinned_word_from_its_pasted_copy(taggers, text, caret, start):
    view = live(taggers, "vanilla", "softmax", "I saw Mara go")
    pin(view, "Mara", "B-LOC")
    view.caret.after.value, view.text.value = len(text) - caret, text
    assert [token.start for token in view.pins] == [view.word.value.start] == [start]


def test_slashes_are_text_unless_a_tagger_reads_pos_tags(taggers):
    for text, other in product(["and/or his/her", "12/05/2020 24/7"], ["softmax", "chunker"]):
        card = parse(live(taggers, "vanilla", other, text).result.value).select_one(".wb-card")
        assert texts(card, ".wb-heat tbody th") == taggers["vanilla"].tag(text).words


def test_the_words_on_which_taggers_of_one_task_differ_are_marked(taggers):
    text = " ".join(word for s in load_corpus("demo").test[:3] for word in s.words)
    pair = {name: taggers[name] for name in ("vanilla", "d-quadrilinear")}
    one, other = ({span[:3] for span in tagger.tag(text).spans} for tagger in pair.values())
    apart = sorted({index for start, end, _ in one ^ other for index in range(start, end)})
    words = [pair["vanilla"].tag(text).words[index] for index in apart]
    assert texts(tagging_html(pair, text), ".wb-large .wb-differs") == 2 * words != []
    alike = {"a": pair["vanilla"], "b": pair["vanilla"], "another task": taggers["pos"]}
    page = tagging_html(alike, text)
    assert (texts(page, ".wb-differs"), "framed" in page) == ([], False)


@pytest.mark.parametrize("place", ["LOC", "PLACE"])
def test_types_of_other_names_are_compared_by_their_spans(place):
    words, pair = ["Al", "saw", "Bo", "Cy", "in", "Osk"], {}
    for name, labels in {
        "a": ["B-PER", "O", "B-PER", "I-PER", "O", "B-LOC"],
        "b": ["B-PERSON", "O", "B-PERSON", "O", "O", f"B-{place}"],
    }.items():
        register_corpus(f"{name} {place}", [(words, labels)] * 20)
        config = RunConfig(**TINY | {"epochs": 20}, corpus=f"{name} {place}", learning_rate=0.1)
        pair[name] = train(config.replace(potential="vanilla"), progress=False).tagger
        assert pair[name].tag(words).labels == labels
    page = tagging_html(pair, " ".join(words))
    assert (texts(page, ".wb-large .wb-differs"), "framed" in page) == (["Bo", "Cy"] * 2, True)


@pytest.mark.parametrize("count", [9, 17, 49, 194])
def test_no_two_labels_share_a_colour(count):
    assert len(set(markup.colours_of(map(str, range(count))).values())) == count


@pytest.mark.parametrize(
    ("other", "word", "label"), [("pos", "Mills", "NOUN"), ("segmenter", "H", "S")]
)
def test_a_pin_reaches_only_the_tagger_that_has_its_word_and_label(taggers, other, word, label):
    view = live(taggers, "vanilla", other)
    pin(view, word, label)
    left, right = parse(view.result.value).select(".wb-card")
    assert "Pins left out" in left.text
    assert (texts(right, ".wb-large .wb-marked"), texts(right, ".wb-warning")) == ([word], [])


def test_a_tagger_that_reads_pos_tags_asks_for_them_and_takes_them(taggers):
    view = live(taggers, "vanilla", "chunker")
    assert "She/PRP" in "".join(texts(view.result.value, ".wb-warning"))
    sentence = load_corpus("demo", task="chunking").test[0]
    view.text.value = as_typed(taggers["chunker"], sentence)
    assert texts(view.result.value, ".wb-warning") == []
    assert texts(view.result.value, ".wb-heat tbody th") == 2 * list(sentence.words)
    excerpt = read_lines(taggers["chunker"], view.text.value)
    tagged = read(taggers["chunker"], view.text.value, excerpt, {}).tagged
    assert tagged.confidences == taggers["chunker"].tag(sentence).confidences


def test_without_spans_each_word_shows_its_label(taggers):
    tagged = taggers["pos"].tag(TEXT)
    shown = texts(tagging_html({"pos": taggers["pos"]}, TEXT), ".wb-large .wb-span small b")
    assert shown == tagged.labels


def test_of_many_labels_the_most_probable_are_shown(taggers):
    page = tagging_html({"many": taggers["many"]}, TEXT)
    assert "for 10 of 194 labels" in page
    assert set(taggers["many"].tag(TEXT).labels) <= grids(page)[0]["Rowan"].keys()


@pytest.mark.parametrize(
    ("text", "words"),
    [("go " * MOST_WORDS + "Osk Mills. Go.", MOST_WORDS + 3), ("Go! " * 9, 2 * MOST_SENTENCES)],
)
def test_a_long_text_is_cut_only_between_sentences_and_says_so(taggers, text, words):
    tagger = taggers["vanilla"]
    page, spans = tagging_html({"vanilla": tagger}, text), tagger.tag(text).spans
    assert f"after the first {words} words" in texts(page, ".wb-warning")[0]
    assert len(texts(page, ".wb-heat tbody tr")) == words
    assert texts(page, ".wb-large small") == [
        f"{span.type} {markup.percent(span.confidence)}" for span in spans if span.end <= words
    ]


def test_a_number_is_a_text_too(taggers):
    one = {"vanilla": taggers["vanilla"]}
    assert list(grids(tagging_html(one, 2020))[0]) == ["2020"]
    assert LiveTagging(one, 2020).text.value == PotentialInspector(one, 2020).text.value == "2020"
    assert "two words" in inspector_html(one, 2020)


@pytest.mark.slow
@pytest.mark.parametrize("View", [LiveTagging, PotentialInspector])
def test_no_text_breaks_a_view_of_any_tagger(taggers, View):
    for name, tagger in taggers.items():
        view = View({name: tagger}, TEXT)
        for text in ODD_TEXTS:
            view.text.value = text
            (card,) = parse(view.result.value).select(".wb-card")
            assert card.select(".wb-heat, .wb-note, .wb-warning"), (name, text[:20])


@pytest.mark.parametrize("View", [LiveTagging, PotentialInspector])
def test_words_labels_and_names_stay_text(taggers, View):
    pos = load_corpus("demo", task="chunking").test[0].pos[0]  # tags keep the words whole
    text = f"<script>/{pos} $a_b$/{pos} 東京/{pos}"
    view = View({name: taggers[name] for name in ("<u>hostile", "chunker")}, text)
    page = parse(view.result.value).select_one(".wb-card")
    assert not page.select("script, u, i")
    for text in ("<u>hostile", "<script>", "$a_b$", "東京", 'B-<i>"&', "B-$\\bad_地名$"):
        assert text in page.text
    assert "synthetic" not in page.text


def test_only_words_of_spaced_scripts_are_spaced():
    assert parse(markup.sentence([*"東京へ", "by", "bus"], [], {})).text.strip() == "東京へ by bus"


def test_a_percentage_is_never_certain_by_rounding():
    assert [markup.percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_saved_taggers_open_beside_the_demos_which_are_trained_once(
    taggers, tmp_path, monkeypatch, caplog
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("workbench.widgets.taggers.DEMO", RunConfig(**TINY, fraction=0.05))
    demos = open_taggers(None, epochs=1)
    assert list(demos) == ["vanilla", "d-quadrilinear", "edge-1"]
    monkeypatch.delattr("workbench.runs.job.fit")
    for folder in ("a/broken", "a/ner", "a/pos", "b/ner", "b/vanilla"):
        taggers["pos" if "pos" in folder else "vanilla"].save(folder)
    next(tmp_path.glob("a/broken/weights*")).write_text("damaged")
    opened = open_taggers("a", epochs=1)
    assert list(opened) == ["ner", "pos", *demos]
    assert "broken is damaged" in caplog.text
    assert torch.equal(opened["edge-1"].chain(["a"]).unary, demos["edge-1"].chain(["a"]).unary)
    assert len(open_taggers([tmp_path / "a/ner", "b"], epochs=1)) == 6
    with pytest.raises(InputError, match="No tagger in"):
        open_taggers("absent")

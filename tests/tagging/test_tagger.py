import math
from collections import Counter
from itertools import count, islice, product

import pytest
import torch
from seqeval.metrics.sequence_labeling import get_entities

from workbench import InputError, register_corpus, train
from workbench.data.schemes import convert

EXAMPLES = [
    (["a", "b", "c", "d", "e"], ["B-X", "I-X", "I-X", "O", "B-Y"]),
    (["b", "a", "d", "c", "e"], ["B-X", "B-X", "O", "B-Y", "I-Y"]),
    (["a", "b", "c"], ["B-X", "I-X", "B-X"]),
] * 10
WORDS = ["a", "b", "c", "e"]


def tagger_for(small, scheme="iob2", **changes):
    register_corpus("letters", [(words, convert(tags, scheme)) for words, tags in EXAMPLES])
    return train(small.replace(corpus="letters", **changes), progress=False).tagger


def enumerate_readings(tagger, words):
    """The probability of each IOB2 reading, from the scores of every path."""
    chain, readings = tagger.chain(words), Counter()
    unary, pairwise = chain.unary[0].tolist(), chain.pairwise
    size = len(tagger.chain_labels)
    pairwise = torch.zeros(size, size) if pairwise is None else pairwise
    pairwise = pairwise.expand(1, len(words) - 1, size, size)[0].tolist()
    reading = [{"S": "B", "E": "I"}.get(tag[0], tag[0]) + tag[1:] for tag in tagger.chain_labels]
    for path in product(range(size), repeat=len(words)):
        total = sum(unary[t][y] for t, y in enumerate(path))
        total += sum(pairwise[t][path[t]][path[t + 1]] for t in range(len(words) - 1))
        readings[tuple(reading[y] for y in path)] += math.exp(total)
    total = readings.total()
    return {labels: weight / total for labels, weight in readings.items() if weight}


@pytest.mark.parametrize("potential", ["softmax", "vanilla", "d-quadrilinear"])
@pytest.mark.parametrize("constraints", ["none", "decode"])
@pytest.mark.parametrize("scheme", ["bioes", "iob2"])
def test_confidences_are_true_marginals(small, potential, constraints, scheme):
    changes = {"potential": potential, "constraints": constraints, "scheme": scheme}
    register_corpus("letters", EXAMPLES)
    tagger = train(small.replace(corpus="letters", **changes), progress=False).tagger
    everything = enumerate_readings(tagger, WORDS)
    for pinned in ({}, {1: "I-X"}, {0: "B-X", 3: "O"}):
        kept = {y: p for y, p in everything.items() if all(y[i] == pinned[i] for i in pinned)}
        readings = {labels: p / sum(kept.values()) for labels, p in kept.items()}
        tagged = tagger.tag(WORDS, pinned=pinned)
        assert all(tagged.labels[index] == pinned[index] for index in pinned)
        for index, label in enumerate(tagged.labels):
            expected = sum(p for labels, p in readings.items() if labels[index] == label)
            assert tagged.confidences[index] == pytest.approx(expected, abs=1e-4)
        found = [(span.type, span.start, span.end - 1) for span in tagged.spans]
        assert found == get_entities(tagged.labels)
        for entity, span in zip(found, tagged.spans, strict=True):
            expected = sum(p for labels, p in readings.items() if entity in get_entities([*labels]))
            assert span.confidence == pytest.approx(expected, abs=1e-4)


def test_n_best_of_a_text_are_the_best_products_of_its_sentences(small):
    tagger = tagger_for(small)
    first, second = (enumerate_readings(tagger, words) for words in (["a", "b"], ["c"]))
    expected = Counter({a + b: p * q for (a, p), (b, q) in product(first.items(), second.items())})
    tagged = tagger.tag("a b\nc", n_best=5)
    assert tagged.alternatives[0].labels == tagged.labels
    assert [p for _, p in tagged.alternatives] == pytest.approx(
        [p for _, p in expected.most_common(5)], abs=1e-5
    )
    assert all(expected[tuple(y)] == pytest.approx(p, abs=1e-5) for y, p in tagged.alternatives)
    assert len(tagger.tag(["c"], n_best=50).alternatives) == len(second)


@pytest.mark.parametrize(
    ("given", "shown"),
    [("iob1", "iob2"), ("iob2", "iob2"), ("bioes", "bioes"), ("bilou", "bilou"), ("bmes", "bmes")],
)
def test_labels_come_back_in_the_users_scheme(small, given, shown):
    tagger = tagger_for(small, given, epochs=25, learning_rate=0.05, potential="vanilla")
    words, tags = EXAMPLES[0]
    assert (tagger.scheme, tagger.tag(words).labels) == (shown, convert(tags, shown))


def test_raw_text_keeps_its_offsets(trained):
    text = "  Mara\u00a0Quell isn't in Oslo.\r\nShe  left, café in hand."
    tagged = trained.tagger.tag(text, pinned={0: "B-PER", 1: "I-PER", 2: "O", 7: "B-ORG"})
    assert tagged.words[:7] == ["Mara", "Quell", "is", "n't", "in", "Oslo", "."]
    assert [text[start:end] for start, end in tagged.offsets] == tagged.words
    assert tagged.spans[0][:4] == (0, 2, "PER", "Mara\u00a0Quell")
    assert any(span.start == 7 for span in tagged.spans)
    for span in tagged.spans:
        assert (span.start_char, span.end_char) == (
            tagged.offsets[span.start][0],
            tagged.offsets[span.end - 1][1],
        )


@pytest.mark.parametrize("nothing", ["", " \n", []])
def test_empty_input_gives_an_empty_result(trained, nothing):
    tagged = trained.tagger.tag(nothing, n_best=2)
    assert tagged.words == tagged.labels == tagged.spans == tagged.alternatives == []


def test_emoji_stay_whole_and_half_of_one_is_no_crash(trained):
    family, heart = "👨\u200d👩\u200d👧", "❤\ufe0f"
    assert trained.tagger.tag(f"Us {family}{heart} \ud83d").words == ["Us", family, heart, "\ud83d"]


def test_a_chain_is_plain_numbers(trained):
    chain = trained.tagger.chain(["Owls", "hunt"], constrained=False)
    assert chain.pairwise.numpy().shape == (len(trained.tagger.chain_labels),) * 2


def test_an_endless_input_streams(trained, monkeypatch):
    monkeypatch.setattr("workbench.tagging.base._CHUNK_TOKENS", 30)
    numbers = count()
    texts = ([str(number)] * (1 + number % 4) for number in numbers)
    first = [tagged.words[0] for tagged in islice(trained.tagger.tag_many(texts), 20)]
    assert first == [str(number) for number in range(20)]
    assert next(numbers) < 40


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (["a", "b"], {"pinned": {0: "O", 1: "I-PER"}}, "No well-formed"),
        (["a"], {"pinned": {3: "O"}}, "has 1 words"),
        (["a"], {"pinned": {0: "B-CAT"}}, "Choose from"),
        (["a"], {"n_best": 10**6}, "n_best must be"),
        ([["a"], ["b"]], {}, "tag_many"),
        (["Owls hunt mice.", "Mice hide well."], {}, "tag_many"),
        ({"tokens": ["a"]}, {}, "got dict"),
        (float("nan"), {}, "got float"),
        (["a"], {"pinned": {"a": "O"}}, "index to its label"),
        (["a"], {"n_best": "3"}, "n_best must be"),
        (["a"] * 10_001, {}, "limit is 10,000"),
    ],
)
def test_mistakes_are_named(trained, text, options, reason):
    with pytest.raises(InputError, match=reason):
        trained.tagger.tag(text, **options)


@pytest.mark.parametrize("inputs", ["word+features", "word+pos"])
def test_a_tagger_that_needs_pos_tags_says_so(small, inputs):
    config = small.replace(corpus="demo", fraction=0.1, inputs=inputs, epochs=1)
    chunker = train(config.replace(task="chunking"), progress=False).tagger
    for bare in ("Owls hunt.", ["Owls", "hunt"]):
        with pytest.raises(InputError, match="reads POS tags"):
            chunker.tag(bare)
    with pytest.raises(InputError, match="none of them"):
        chunker.tag(["Owls", "hunt", "mice"], pos=["NOUN", "VERB", "NOUN"])
    with pytest.raises(InputError, match="a POS tag for each word"):
        chunker.tag(["Owls", "hunt"], pos="NN")
    assert len(chunker.tag(["Owls", "hunt"], pos=["NNS", "VBP"]).labels) == 2


def test_pos_tags_are_never_input_when_they_are_the_labels(small):
    config = small.replace(corpus="demo", task="upos", fraction=0.1, epochs=1)
    assert not train(config.replace(inputs="features"), progress=False).tagger.needs_pos
    with pytest.raises(InputError, match="other than the label"):
        train(config.replace(inputs="pos"), progress=False)


def test_a_segmenter_reads_characters_and_gives_words(small):
    config = small.replace(corpus="demo", task="segmentation", fraction=0.1, epochs=1)
    segmenter = train(config, progress=False).tagger
    tagged = segmenter.tag("owlshunt")
    assert tagged.words == segmenter.tag(["owls", "hunt"]).words == list("owlshunt")
    assert "".join(span.text for span in tagged.spans) == "owlshunt"

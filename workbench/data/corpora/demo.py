"""The built-in corpus: English-like sentences from a small seeded grammar.

It shows the machinery and is no evidence about real language. Names are invented, and some
choices leave no trace in the words, so no model can be perfect.
"""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from workbench.data.schemes import from_spans
from workbench.data.sentence import Sentence

T = TypeVar("T")
SIZES = {"train": 600, "dev": 150, "test": 300}

# A symbol -> its alternatives, separated by |. `NP:x` makes x a chunk or an entity of that type,
# `word/TAG` is a word, and a symbol that has no rule is a word class of the lexicon.
_RULES = {
    "S": "clause ./. | clause ./. | clause ./. | opener ,/, clause ./. | clause and/CC clause ./."
    "| NP:person VP:said/VBD clause ./. | clause SBAR:because/IN clause ./.",
    "clause": "subject VP:verb object | subject VP:verb object extra | subject VP:verb object extra"
    "| subject VP:went PP:to/IN NP:place | subject VP:went extra | subject VP:was/VBD ADJP:quality"
    "| subject VP:GAVE NP:person NP:thing | subject VP:GAVE NP:person NP:company"
    "| NP:PRP VP:saw/VBD two-ways | subject VP:was/VBD being",
    # These alternatives give the same text with different labels.
    "two-ways": "NP:her-thing | NP:her/PRP VP:BOTH/VB",
    "her-thing": "her/PRP$ BOTH/NN",
    "being": "ADJP:STATE/JJ | VP:STATE/VBN",
    "compound": "notebook/NN | note/NN book/NN | workshop/NN | work/NN shop/NN",
    "anyone": "PER:SHARED | LOC:SHARED | ORG:SHARED",
    "opener": "ADVP:RB | PP:IN NP:place | PP:on/IN NP:DAY | PP:in/IN NP:YEAR",
    "extra": "opener | PP:with/IN NP:person | PP:IN NP:thing | NP:DAY | PP:for/IN NP:company",
    "subject": "NP:person | NP:person | NP:company | NP:thing | NP:PRP | NP:anyone",
    "object": "NP:thing | NP:thing | NP:person | NP:company | NP:place | NP:anyone"
    "| NP:person NP:owned",
    "owned": "'s/POS noun",
    "verb": "VBD | VBD | VBZ | MD VB | MD BOTH/VB | has/VBZ VBD/VBN | did/VBD n't/RB VB",
    "went": "WENT | WENT | MD move/VB",
    "quality": "JJ | very/RB JJ",
    "thing": "DT noun | DT JJ noun | the/DT MISC:NATION noun | CD NNS | JJ NNS | DT noun noun"
    "| the/DT LOC:TOWN noun | the/DT ORG:firm NNS",
    "noun": "NN | NN | NN | NN | BOTH/NN | BOTH/NN | compound",
    "person": "PER:GIVEN | PER:full-name | PER:full-name | TITLE PER:FAMILY"
    "| the/DT LOC:TOWN JOB PER:full-name | ORG:firm JOB PER:FAMILY | ORG:firm 's/POS PER:GIVEN",
    "full-name": "GIVEN FAMILY | GIVEN FAMILY | GIVEN SHARED",
    "company": "ORG:firm | ORG:firm | the/DT ORG:body",
    "firm": "FAMILY TRADE | TOWN TRADE | BRAND | BRAND TRADE",
    "body": "BODY of/IN TOWN | NATION/NNP BODY",
    "place": "LOC:TOWN | LOC:TOWN | LOC:landmark | LOC:SHARED | LOC:TOWN LOC:landmark"
    "| the/DT MISC:event",
    "landmark": "FAMILY FEATURE | Lake/NNP GIVEN | North/NNP TOWN",
    "event": "TOWN Cup/NNP | FAMILY Festival/NNP",
}
_ENTITY_TYPES = ("PER", "LOC", "ORG", "MISC")


def _coin(stems: str, endings: str) -> str:
    """Every stem with every ending, in an order that mixes both."""
    first, second = stems.split(), endings.split()
    return " ".join(
        stem + second[(index + turn) % len(second)]
        for turn in range(len(second))
        for index, stem in enumerate(first)
    )


# A word class -> its fine POS tag and its words, the commonest first.
_LEXICON = {
    "GIVEN": ("NNP", _coin("Mar Tel Jor Ani Ves Dor Kal Ren Sol Ib Lun", "a o ian ette is")),
    "FAMILY": ("NNP", _coin("Hal Bren Cor Wim Tarn Osk Fen Gral Pel", "son by ker well ard")),
    "TOWN": ("NNP", _coin("Ash Vel Mor Brin Cal Dun Esk Tor Wyn", "ford mouth burg holm wick")),
    "BRAND": ("NNP", _coin("Zen Nov Lum Vex Orb Quan Syn", "tex ix corp ara")),
    "NATION": ("JJ", _coin("Vald Ostr Kerr Lomb Thess", "ish ese ian")),
    "SHARED": ("NNP", "Arden Marlow Linden Sable Corin Harlow Rowan Avalon"),
    "TRADE": ("NNP", "Bank Motors Labs Press Foods Airways Mills Systems Shipping"),
    "BODY": ("NNP", "University Council Museum Academy Guild"),
    "FEATURE": ("NNP", "Bridge Park Harbour Valley Street Mills Bank"),
    "TITLE": ("NNP", "Dr. Mr. Ms. Professor Captain"),
    "DAY": ("NNP", "Monday Friday Tuesday Sunday Thursday Wednesday Saturday"),
    "YEAR": ("CD", " ".join(map(str, range(2020, 1980, -1)))),
    "JOB": ("NN", "director mayor founder coach editor engineer"),
    "NN": ("NN", "letter contract garden engine office bridge story painting museum ticket "
           "factory lantern harvest journal recipe statue ledger orchard compass tunnel"),
    "NNS": ("NNS", "workers reports plans ships books offers visits students prices engines maps "
            "tickets bakers rivals gardens sailors"),
    "BOTH": ("NN", "report plan work watch visit offer book ship guard duck"),
    "JJ": ("JJ", "new old small large local quiet early light famous careful narrow golden "
           "curious modest wooden hopeful"),
    "STATE": ("JJ", "closed broken finished lost married"),
    "VB": ("VB", "buy find open join sell praise light inspect repair follow describe"),
    "VBD": ("VBD", "visited joined opened praised bought watched called hired found painted "
            "thanked sold followed inspected repaired described admired"),
    "VBZ": ("VBZ", "likes visits plans reports needs books offers ships owns admires inspects"),
    "WENT": ("VBD", "moved went returned travelled walked sailed hurried"),
    "GAVE": ("VBD", "gave showed offered sold promised"),
    "MD": ("MD", "will can may must should"),
    "RB": ("RB", "again early yesterday often quietly later soon gladly suddenly proudly"),
    "IN": ("IN", "in near from at behind outside"),
    "DT": ("DT", "the a the this that every"),
    "PRP": ("PRP", "she he they we it"),
    "CD": ("CD", "two three ten 12 40 five 250 nine"),
}  # fmt: skip
_COARSE = {
    "NNP": "PROPN", "NN": "NOUN", "NNS": "NOUN", "JJ": "ADJ", "RB": "ADV", "IN": "ADP",
    "DT": "DET", "PRP": "PRON", "PRP$": "PRON", "CD": "NUM", "CC": "CCONJ", "POS": "PART",
    "MD": "AUX", ".": "PUNCT", ",": "PUNCT",
    "VB": "VERB", "VBD": "VERB", "VBN": "VERB", "VBZ": "VERB",
}  # fmt: skip
_COARSE_BY_WORD = {"has": "AUX", "did": "AUX", "was": "AUX", "n't": "PART", "because": "SCONJ"}


class _Draft(NamedTuple):
    words: list[str]
    tags: list[str]
    spans: list[tuple[int, int, str]]


def _pick(options: Sequence[T], share: float) -> T:
    # Only `random()` is promised to give the same numbers in every Python version.
    return options[int(share * len(options))]


def _expand(symbol: str, draft: _Draft, rng: random.Random, training: bool) -> None:
    kind, _, symbol = symbol.rpartition(":")
    start = len(draft.words)
    if symbol in _RULES:
        for part in _pick(_RULES[symbol].split("|"), rng.random()).split():
            _expand(part, draft, rng, training)
    else:
        word, _, tag = symbol.partition("/")
        if word in _LEXICON:
            usual_tag, listed = _LEXICON[word]
            words = listed.split()
            if training and len(words) > 12:  # an open class keeps its rarer words for dev and test
                words = words[: len(words) * 3 // 5]
            word, tag = _pick(words, rng.random() * rng.random()), tag or usual_tag
        draft.words.append(word)
        draft.tags.append(tag)
    if kind:
        draft.spans.append((start, len(draft.words), kind))


@cache
def _drafts() -> list[_Draft]:
    rng = random.Random(2020)
    drafts: dict[tuple[str, ...], _Draft] = {}
    while len(drafts) < sum(SIZES.values()):
        draft = _Draft([], [], [])
        _expand("S", draft, rng, training=len(drafts) < SIZES["train"])
        draft.words[0] = draft.words[0][0].upper() + draft.words[0][1:]
        drafts.setdefault(tuple(draft.words), draft)
    return list(drafts.values())


def _sentence(draft: _Draft, task: str) -> Sentence:
    words, fine = tuple(draft.words), tuple(draft.tags)
    if task in ("xpos", "segmentation"):
        return Sentence(words, fine)
    if task == "upos":
        pairs = zip(words, fine, strict=True)
        return Sentence(words, tuple(_COARSE_BY_WORD.get(w, _COARSE[tag]) for w, tag in pairs))
    spans = [span for span in draft.spans if (span[2] in _ENTITY_TYPES) == (task == "ner")]
    return Sentence(words, tuple(from_spans(spans, len(words), "iob2")), fine)


def demo_sentences(task: str) -> dict[str, list[Sentence]]:
    """The three splits, labelled as a corpus file for `task` would be."""
    drafts = iter(_drafts())
    return {
        split: [_sentence(next(drafts), task) for _ in range(size)] for split, size in SIZES.items()
    }


def is_demo(sentences: Sequence[Sentence]) -> bool:
    """Whether these are the demo's own sentences, as when it has been saved to a file."""
    texts = {"".join(draft.words) for draft in _drafts()}
    return all("".join(sentence.words) in texts for sentence in sentences[:20])

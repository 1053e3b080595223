"""Learn from a corpus's tokens how to cut raw text as they were cut.

A token file does not say where its text had spaces. So a token that the language's rules would cut
speaks for joining, and signs that stand apart between two words speak against it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import sqrt

from workbench.data import cutting
from workbench.data.cutting import RUN_ON_LETTER, SIGNS, Cutting, Range, Rule
from workbench.data.hashing import salted
from workbench.data.sentence import Sentence
from workbench.data.text import is_unspaced, normalised, token_ranges, written

_JOIN = 0.25  # words that keep some signs, for each that stands apart from them
_CUT = 50  # words apart from some signs, for each that keeps them
_FEWEST = 5  # different words, before a rule cuts or reaches a word's end
_MOST_PIECES = 12
_MOST_MISSED = 0.05
_CHECKED = 1000  # sentences of dev


def came_as_tokens(sentence: Sentence) -> bool:
    return sentence.passage is None or sentence.passage.tokenised


def learn_cutting(
    train: Iterable[Sentence],
    dev: Iterable[Sentence],
    known: Cutting,
    language: str | None,
    split_digits: bool,
) -> Cutting:
    """It adds to `known`, and has its salt. Sentences that we cut ourselves teach nothing."""
    sentences, checked = (
        [normalised(s).words for s in split if came_as_tokens(s)] for split in (train, dev)
    )
    counts = Counter(word for words in sentences for word in words)
    if not counts:
        return known
    run_on = any(map(RUN_ON_LETTER.search, counts))
    longer = sum(count for word, count in counts.items() if len(word) > 1)
    if (run_on or any(map(is_unspaced, counts))) and longer <= counts.total() / 1000:
        return Cutting(known.salt, characters=True)
    # All in one line, as each call of the tokeniser has a cost of its own.
    line, places = written(list(counts), spaced=True)
    usual = list(token_ranges(line, language, split_digits=split_digits))
    rules = _rules(sentences, dict(zip(counts, _within(places, usual), strict=True)))
    learned = replace(known, rules={**known.rules, **rules}, run_on=run_on or known.run_on)
    by_rules = replace(learned, whole=frozenset()).recut(line, usual)
    pieces = dict(zip(counts, _within(places, by_rules), strict=True))
    whole = _whole_tokens(sentences, counts, pieces)
    learned = replace(
        learned,
        whole=known.whole | {salted(known.salt, cutting.spelling(word)) for word in whole},
        most_pieces=max([known.most_pieces, *(len(pieces[word]) for word in whole)]),
        most_spaces=max([known.most_spaces, *(len(word.split()) - 1 for word in whole)]),
    )
    return replace(learned, missed=_missed(checked[:_CHECKED], learned, language, split_digits))


def _within(places: Sequence[Range], ranges: Iterable[Range]) -> Iterator[list[Range]]:
    """For each word of a line, its pieces, counted from its own start."""
    rest = iter(ranges)
    piece = next(rest, None)
    for start, end in places:
        own = []
        while piece and piece[0] < end:
            own.append((piece[0] - start, piece[1] - start))
            piece = next(rest, None)
        yield own


def _rules(
    sentences: Sequence[Sequence[str]], pieces: dict[str, list[Range]]
) -> dict[str, Rule | None]:
    """Each different word counts once, since a rule is for the words that training lacks."""
    kept, miscut = Counter[str](), Counter[str]()
    for word, own in pieces.items():
        for signs in SIGNS.finditer(word):
            found = cutting.pattern_at(word, *signs.span())
            for name in {found, cutting.widened(found)} if signs[0] != word else ():
                kept[name] += 1
                miscut[name] += any(signs.start() <= start <= signs.end() for start, _ in own[1:])
    apart: dict[str, Counter[Rule]] = defaultdict(Counter)
    for found, rule, _ in {case for words in sentences for case in _signs_apart(words)}:
        for name in {found, cutting.widened(found)}:
            apart[name][rule] += 1
    rules: dict[str, Rule | None] = {}
    for name in sorted({*kept, *apart}):
        against, inside = apart[name].total(), " " not in name
        fewest = _FEWEST if not inside else 1 if name[1:-1] == "-" else 3  # a typo makes no rule
        if miscut[name] >= fewest and miscut[name] > (_JOIN if inside else 1) * against:
            rules[name] = "join"
        elif inside and name[0] != "*" and against >= max(_FEWEST, _CUT * kept[name]):
            rules[name] = max(sorted(apart[name]), key=apart[name].__getitem__)
    # Where a pattern's own evidence leaves it alone, so must the rule for its signs.
    own_evidence = (name for name in apart if apart[name].total() >= _FEWEST)
    return {name: None for name in sorted(own_evidence) if cutting.widened(name) in rules} | rules


def _signs_apart(words: Sequence[str]) -> Iterator[tuple[str, Rule, Sequence[str]]]:
    """The pattern that signs at a token's edge may have had in the text, with their words."""
    for at, word in enumerate(words):
        if word.isalnum():
            continue
        before, after = (w if w and not SIGNS.match(w) else "" for w in _neighbours(words, at))
        for signs in SIGNS.finditer(word):
            start, end = signs.span()
            if signs[0] == word:
                if before:
                    yield cutting.pattern(before, word, ""), "before", words[at - 1 : at]
                if after:
                    yield cutting.pattern("", word, after), "after", words[at + 1 : at + 2]
                if before and after:
                    yield cutting.pattern(before, word, after), "around", words[at - 1 : at + 2]
            elif signs[0] in "'’" and start == 0 and before:  # John 's
                yield cutting.pattern(before, signs[0], word[end]), "before", words[at - 1 : at + 1]
            elif signs[0] in "'’" and end == len(word) and after:  # l' eau
                yield cutting.pattern(word[start - 1], signs[0], after), "after", words[at : at + 2]


def _neighbours(words: Sequence[str], at: int) -> tuple[str, str]:
    """The character before a word, and the one after it."""
    return "".join(words[at - 1 : at])[-1:], "".join(words[at + 1 : at + 2])[:1]


def _whole_tokens(
    sentences: Sequence[Sequence[str]], counts: Counter[str], pieces: dict[str, list[Range]]
) -> list[str]:
    """Those that the rules cut, unless their pieces are commoner as tokens, as `no .` is."""
    split = {
        word: tuple(cutting.spelling(word[a:b]) for a, b in own)
        for word, own in pieces.items()
        if 1 < len(own) <= _MOST_PIECES
    }
    lead = Counter[Sequence[str]]()
    for word, own in split.items():
        lead[own] += counts[word]
    openings = {own[:size] for own in lead for size in range(1, len(own) + 1)}
    spelt = {word: cutting.spelling(word) for word in counts}
    for words in (tuple(spelt[word] for word in words) for words in sentences):
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                if (run := words[start:end]) not in openings:
                    break
                lead[run] -= 1
    return [word for word, own in split.items() if lead[own] >= 0]


def _missed(
    dev: Sequence[Sequence[str]], learned: Cutting, language: str | None, digits: bool
) -> float:
    """The share of tokens that their text does not give back; 0 unless it is clearly too large."""
    missed = total = 0
    for words in dev:
        line, places = written(words)
        if language == "vi":  # whose corpora often join a word's syllables so
            line = line.replace("_", " ")
        found = token_ranges(line, language, split_digits=digits, cutting=learned)
        missed, total = missed + len(set(places) - set(found)), total + len(places)
    allowed = _MOST_MISSED * total
    return missed / total if missed > allowed + 2 * sqrt(allowed + 1) else 0.0

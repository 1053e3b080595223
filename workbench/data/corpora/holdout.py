"""Which sentences of the training files serve as dev and test, where those are not given."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

from workbench.data.hashing import wording
from workbench.data.sentence import Sentence, count_types

FEWEST_DOCUMENTS = 5  # a file with fewer is cut as one that marks none
_RUNS, _LONGEST_RUN = 100, 20  # neighbours share their names, so they are held out together
_MANY_FILES = 10  # of so many, each is a document
_COMMON_TYPE = 30  # a type with so many spans must be in each part
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, and fall in step with no pattern

Files = Sequence[Sequence[Sentence]]
Splits = dict[str, tuple[Sentence, ...]]
Holdout = Callable[[Files, Sequence[str], bool], Splits]
"""From the files, the missing parts and whether the labels are span tags, those parts and train."""
Group = list[int]
"""The numbers of sentences that stay together, counting through all the files."""


def last_tenths(files: Files, missing: Sequence[str], spans: bool) -> Splits:
    """As papers split the catalogue's corpora: each missing part in turn takes each file's end."""
    parts: Splits = dict.fromkeys(["train", *missing], ())
    for number, sentences in enumerate(map(tuple, files)):
        tenth = max(number == 0, len(sentences) // 10)
        for held in missing if tenth else ():
            sentences, parts[held] = sentences[:-tenth], parts[held] + sentences[-tenth:]
        parts["train"] += sentences
    return parts


def spread_tenths(
    files: Files,
    missing: Sequence[str],
    spans: bool,
    earlier_part: Callable[[Sentence], str | None] = lambda sentence: None,
) -> Splits:
    """A tenth for each missing part, from all over the files.

    Documents stay whole, copies stay together, and train keeps at least half of each type, as far
    as the files allow. A sentence with an `earlier_part` keeps it, and the tenths are of the rest.
    """
    sentences, parts = list(chain.from_iterable(files)), ("train", *missing)
    earlier = {i: part for i, s in enumerate(sentences) if (part := earlier_part(s)) in parts}
    kept = {i: part for i, part in earlier.items() if part in missing}
    ends = pairwise(accumulate(map(len, files), initial=0))
    numbers = [[i for i in range(*own) if i not in earlier] for own in ends]
    tenth = (len(sentences) - len(earlier)) // 10
    wanted = {part: max(tenth, part not in kept.values()) for part in missing}
    types = [count_types([sentence], spans) for sentence in sentences]
    for by_document in (True, False):
        place = kept | _dealt(_groups(sentences, numbers, by_document), wanted, types)
        sizes = Counter(place.values())
        if all(2 * sizes[part] >= wanted[part] for part in missing):
            return _parted(sentences, place, missing)
    singles = [[i] for own in numbers for i in own]
    return _parted(sentences, kept | _dealt(singles, wanted, [Counter()] * len(types)), missing)


def _groups(sentences: list[Sentence], numbers: list[list[int]], by_document: bool) -> list[Group]:
    """Documents, or else runs of sentences, each with its copies. A stock phrase is in none."""
    copies: dict[str, list[Group]] = defaultdict(list)
    runs: list[list[str]] = []
    for own in numbers:
        starts = [at for at, i in enumerate(own) if sentences[i].opens_document or not at]
        documents = by_document and (len(starts) >= FEWEST_DOCUMENTS or len(numbers) >= _MANY_FILES)
        firsts = []
        for start, end in pairwise([*(starts if documents else range(len(own))), len(own)]):
            text = wording([word for i in own[start:end] for word in sentences[i].words])
            firsts += [] if text in copies else [text]
            copies[text].append(own[start:end])
        size = 1 if documents else min(max(1, len(firsts) // _RUNS), _LONGEST_RUN)
        runs += [firsts[at : at + size] for at in range(0, len(firsts), size)]
    most = max(3, len(sentences) // 40)
    return [
        [i for text in run if len(copies[text]) <= most for copy in copies[text] for i in copy]
        for run in runs
    ]


def _dealt(
    groups: list[Group], wanted: dict[str, int], types: list[Counter[str]]
) -> dict[int, str]:
    """The parts take turns, until each has its number of sentences or no group is left to it."""
    totals, held = _summed(types), Counter[str]()
    holds = [_summed(types[i] for i in group) for group in groups]
    place: dict[int, str] = {}

    def taking(part: str, phase: float) -> Iterator[bool]:
        size, order = 0, sorted(range(len(groups)), key=lambda at: ((at + 1) * _GOLDEN + phase) % 1)
        firsts = {kind: at for at in reversed(order) for kind in holds[at]}
        ahead = {at for kind, at in firsts.items() if totals[kind] >= _COMMON_TYPE}
        for at in sorted(order, key=lambda at: at not in ahead):
            if size >= wanted[part]:
                return
            group, own = groups[at], holds[at]
            fits = group and group[0] not in place and size + len(group) <= 2.5 * wanted[part]
            if fits and all(2 * (held[kind] + own[kind]) <= totals[kind] for kind in own):
                held.update(own)
                place.update(dict.fromkeys(group, part))
                size += len(group)
                yield True

    turns = [taking(part, 0.5 * (part == "test")) for part in wanted]
    while turns:
        turns = [turn for turn in turns if next(turn, False)]
    return place


def _summed(counts: Iterable[Counter[str]]) -> Counter[str]:
    return Counter(chain.from_iterable(own.elements() for own in counts))


def _parted(sentences: list[Sentence], place: dict[int, str], missing: Sequence[str]) -> Splits:
    """A sentence after a gap opens a document, so that it gets no context that it never had."""
    parts: dict[str, list[Sentence]] = {part: [] for part in ("train", *missing)}
    for i, sentence in enumerate(sentences):
        follows = place.get(i) == place.get(i - 1)
        parts[place.get(i, "train")].append(
            sentence if follows else replace(sentence, opens_document=True)
        )
    return {part: tuple(own) for part, own in parts.items()}

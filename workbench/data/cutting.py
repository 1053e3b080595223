"""Where a tagger's training data cuts text otherwise than its language's rules do."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import regex

from workbench.data.hashing import salted

Range = tuple[int, int]
Rule = Literal["join", "before", "after", "around"]
"""What happens at some signs: they stay in the word, or it is cut before, after or around them."""

SIGNS = regex.compile(r"[^\p{L}\p{M}\p{N}\s]+")
# Thai, Lao, Khmer and Burmese, a letter and its marks at a time.
RUN_ON_LETTER = regex.compile(r"(?=\p{Line_Break=Complex_Context})\X")
_NUMBER = re.compile(r"\d+")


def pattern(before: str, signs: str, after: str) -> str:
    """`a-0` for the hyphen of F-16, and `a. ` for a full stop that ends a word."""
    left, right = ("0" if c.isdigit() else "a" if c.strip() else " " for c in (before, after))
    return left + signs + right


def pattern_at(text: str, start: int, end: int) -> str:
    return pattern(text[start - 1 : start], text[start:end], text[end : end + 1])


def widened(found: str) -> str:
    """Inside a word, the signs alone stand for the patterns that training never saw."""
    return found if " " in found else f"*{found[1:-1]}*"


def spelling(token: str) -> str:
    """One for `10mg` and `5mg`."""
    return _NUMBER.sub("0", " ".join(token.split()))


@dataclass(frozen=True)
class Cutting:
    """With no arguments, it changes nothing."""

    salt: str = ""
    rules: Mapping[str, Rule | None] = field(default_factory=dict)
    """By `pattern`. Under None, the language's rules stand."""
    whole: frozenset[str] = frozenset()
    """The hashed `spelling` of each training token that the rules would still cut."""
    most_pieces: int = 1
    most_spaces: int = 0
    """The limits of those, as in `Hà Nội`."""
    characters: bool = False
    """Whether every character is a token, digits and Latin letters too."""
    run_on: bool = False
    """Whether the words of a script such as Thai are put together from its letters."""
    missed: float = 0.0
    """The share of dev's tokens that all this fails to find, if it is too large to tag raw text."""

    @property
    def keeps_stops(self) -> bool:
        """Whether a sentence's last word holds its full stop."""
        return self.rules.get("a. ") == "join"

    def recut(self, line: str, ranges: Iterable[Range]) -> Iterable[Range]:
        if self.rules or self.run_on:
            ranges = self._by_rules(line, ranges)
        return self._with_whole_tokens(line, list(ranges)) if self.whole else ranges

    def _by_rules(self, line: str, ranges: Iterable[Range]) -> list[Range]:
        glued: set[int] = set()
        cuts: set[int] = set()
        for start, end in (signs.span() for signs in SIGNS.finditer(line)):
            found = pattern_at(line, start, end)
            rule = self.rules.get(found if found in self.rules else widened(found))
            if rule == "join":
                glued.update(range(start, end + 1))
            if rule in ("before", "around"):
                cuts.add(start)
            if rule in ("after", "around"):
                cuts.add(end)
        for letter in RUN_ON_LETTER.finditer(line) if self.run_on else ():
            cuts.update(letter.span())
        tokens: list[Range] = []
        for start, end in ranges:
            inside = [at for at in range(start + 1, end) if at in cuts] if cuts else []
            if tokens and tokens[-1][1] == start and start in glued:
                start = tokens.pop()[0]
            tokens += pairwise([start, *inside, end])
        return tokens

    def _with_whole_tokens(self, line: str, ranges: list[Range]) -> Iterator[Range]:
        """From the left, the longest run of pieces that was one token in training."""
        first = 0
        while first < len(ranges):
            start, chosen, spaces = ranges[first][0], first, 0
            for last in range(first + 1, min(first + self.most_pieces, len(ranges))):
                spaces += ranges[last][0] > ranges[last - 1][1]
                if spaces > self.most_spaces:
                    break
                if salted(self.salt, spelling(line[start : ranges[last][1]])) in self.whole:
                    chosen = last
            yield start, ranges[chosen][1]
            first = chosen + 1


AS_THE_LANGUAGE = Cutting()

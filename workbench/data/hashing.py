"""How a tagger knows words and sentences again without keeping them."""

import json
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b, sha256
from typing import Any
from unicodedata import normalize


@lru_cache(maxsize=2**17)
def salted(salt: str, text: str) -> str:
    """It cannot be read back, but whoever has the salt can test a guess."""
    return blake2b(f"{salt}{text}".encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


def wording(words: Sequence[str]) -> str:
    """The same for copies of a sentence, whatever their case, spacing or spelling of é."""
    return normalize("NFKC", "".join(words)).casefold()


def sentence_hash(salt: str, words: Sequence[str]) -> str:
    """However the sentence is cut into tokens."""
    text = "".join(wording(words).split())
    return salted.__wrapped__(salt, text)  # the cache is for words, which recur


def json_digest(content: dict[str, Any]) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()

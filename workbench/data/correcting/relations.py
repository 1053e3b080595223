"""A JSON record's relations follow its spans: by id, by their place in the list, or by a copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def following(relations: list[Any], spans: list[Any], lost: list[Any]) -> Iterator[None]:
    """Change `spans` in place meanwhile. `lost` gets the relations of those that are removed."""
    ends = [
        (relation, key, span)
        for relation in relations
        for key in (relation if isinstance(relation, dict) else ())
        for place, span in enumerate(spans)
        if isinstance(span, dict) and _names(relation, key, span, place)
    ]
    yield
    places = {id(span): place for place, span in enumerate(spans)}
    gone = {id(relation): relation for relation, _, span in ends if id(span) not in places}
    relations[:] = [relation for relation in relations if id(relation) not in gone]
    lost += gone.values()
    for relation, key, span in (end for end in ends if id(end[0]) not in gone):
        if isinstance(copy := relation[key], dict):
            if copy.get("token_end") != span.get("token_end") and key.endswith("_span"):
                relation[key.removesuffix("_span")] = span.get("token_end")
            copy |= {name: span[name] for name in copy if name in span}
        elif key in ("head", "tail"):
            relation[key] = places[id(span)]


def _names(relation: dict[str, Any], key: str, span: dict[str, Any], place: int) -> bool:
    value = relation[key]
    if isinstance(value, dict):  # Prodigy
        return all(edge in span and value.get(edge) == span[edge] for edge in ("start", "end"))
    if key in ("from_id", "to_id"):  # doccano and Label Studio
        return value == span.get("id")
    return key in ("head", "tail") and "tail" in relation and value == place  # SpERT

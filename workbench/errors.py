"""The one kind of error that is the user's to mend."""

from collections.abc import Iterable


class InputError(ValueError):
    """A file, name or setting that cannot be used. The message gives the cause and the cure."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows, in place of a traceback through our code."""
        return [f"{type(self).__name__}: {self}"]


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    return InputError(f"Unknown {kind} {name!r}. Choose from: {', '.join(known)}.")

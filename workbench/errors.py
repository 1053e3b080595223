"""The one kind of error that is the user's to mend, and how a notebook shows messages."""

import logging
import os
import re
import sys
from collections.abc import Iterable
from functools import partial
from typing import Any

IN_A_TERMINAL = "WORKBENCH_IN_A_TERMINAL"
"""Set for a kernel whose streams a command passes on."""

# The flags of _NAMES are keywords of the same name. These others need their own wording.
_REWORDED = {
    "run: see --import": "run",
    "first (in a command, --import MODULE)": "first",
    "--overwrite (in Python, overwrite=True)": "overwrite=True",
    "--overwrite": "overwrite=True",
    "encoder, or --encoder": "encoder=",
    "with another --train": "as a list in corpus=",
    "--dev": "dev_file=",
    "--test": "test_file=",
    "--split": "split=True",
    "--forget": "forget=True",
    "--fine-tune": 'recipe="fine-tune"',
}
_NAMES = (
    "(?:word|label)-column|encoding|folds|format|min-confidence|offsets|out|overlaps|task|text|to"
    "|unlabelled"
)
# A word that follows a flag is its value, unless it only goes on with the sentence.
_WORD = r"(?!(?:a|and|names|one|or|such|which|with)(?![\w-]))\w+(?:[-./]\w+)*"
_BEGINS, _ENDS = r"(?<![^\s(])", r"(?![\w=-]|[./]\w)"
_FLAG = re.compile(
    r"""(?<!\w)(?P<quote>['"`])(?:\\.|[^\\])*?(?:(?P=quote)|…)"""  # quoted text, to be skipped
    rf"|{_BEGINS}(?:{'|'.join(map(re.escape, _REWORDED))}){_ENDS}"
    rf"|{_BEGINS}--(?:set (?=\w+=)|(?=(?:{_NAMES}){_ENDS}))(?P<name>[\w-]+)"
    rf"(?:[ =](?P<values>-\d+|{_WORD}(?:(?:, {_WORD})* or {_WORD})?|(?=['\"])))?"
    r"(?P<another>(?= --))?"
)


class InputError(ValueError):
    """A file, name or setting that cannot be used. The message gives the cause and the cure."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows, in place of a traceback through our code."""
        return [f"{type(self).__name__}: {for_a_notebook(str(self))}"]


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    return InputError(f"Unknown {kind} {name!r}. Choose from: {', '.join(known)}.")


def explained(error: Any, kind: str) -> InputError:
    """The first complaint of a pydantic `ValidationError`."""
    first = error.errors()[0]
    if first["type"] == "value_error":
        return InputError(str(first["ctx"]["error"]))
    name = first["loc"][0]
    cure = " Name sentences in memory with register_corpus." * (name == "corpus")
    return InputError(f"Bad {kind} {name}={first['input']!r:.60}: {first['msg']}.{cure}")


def for_a_notebook(message: str) -> str:
    """Messages name the command's flags. In a notebook, `--task ner` reads as `task="ner"`."""
    ipython = sys.modules.get("IPython")
    if IN_A_TERMINAL in os.environ or not (ipython and ipython.get_ipython()):
        return message
    return _FLAG.sub(_as_keyword, message)


def _as_keyword(found: re.Match[str]) -> str:
    if not found["name"]:
        return _REWORDED.get(found[0], found[0])
    values = re.sub(rf"(?<!\S)(?!\d+\b){_WORD}", r'"\g<0>"', found["values"] or "")
    return f"{found['name'].replace('-', '_')}={values}{',' * (found['another'] is not None)}"


def _reword(record: logging.LogRecord) -> bool:
    record.msg, record.args = for_a_notebook(record.getMessage()), ()
    return True


logging.getLogger("workbench").addFilter(_reword)


def shorten_interrupt(error: BaseException | None, *advice: str) -> None:
    """A notebook then shows one line for it, in place of a traceback through torch."""
    if isinstance(error, KeyboardInterrupt):
        vars(error)["_render_traceback_"] = partial(list, [" ".join(["Interrupted.", *advice])])

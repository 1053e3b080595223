"""A workbook's cell as Excel shows it in US English: 0.5 may be `50%`, and 2134 `02134`."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

UNSHOWN = "\0"
"""Opens the text of a cell whose format is not known here. No workbook can hold it."""
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[A-Za-z]{3,}\d*\]|[_*].')
_NUMBER = re.compile(r"([^#0?]*)([#,]*[0,]*[#0])(?:\.(0*)(#*))?(E\+00)?([^#0?,]*)")
_DATE_PART = re.compile(r'"[^"]*"|\\.|\[[^]]*\]|am/pm|y+|m+|d+|h+|s+', re.IGNORECASE)
_DATE_CODES = {"yy": "%y", "yyyy": "%Y", "mm": "%m", "mmm": "%b", "mmmm": "%B", "am/pm": "%p"}
_DATE_CODES |= {"dd": "%d", "ddd": "%a", "dddd": "%A", "hh": "%H", "ss": "%S"}


def cell_text(value: Any, format: str) -> str:
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else str(value).upper()
    if format in ("General", "@"):
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    text = None
    if isinstance(value, datetime.date | datetime.time):
        # This is openpyxl's name for the short date, which Excel shows by the user's region.
        text = _date(value, "m/d/yyyy" if format == "mm-dd-yy" else format.split(";")[0])
    elif isinstance(value, int) and (mask := _mask(value, format)):
        digits = iter(str(value).zfill(mask.count("0")))
        text = re.sub("0", lambda _: next(digits), mask)
    elif isinstance(value, int | float):
        text = _number(Decimal(f"{value:.15g}"), format.split(";"))
    return UNSHOWN + str(value) if text is None else text.strip()


def _plain(format: str) -> str:
    """Without quotes, colours and padding."""
    return _LITERAL.sub(lambda match: "".join(filter(None, match.groups())), format)


def _mask(value: int, format: str) -> str | None:
    """That of a postcode or a telephone number, such as `000-0000`, if the value fits it."""
    masks = (_plain(re.sub(r"^\[<=9+\]", "", own)) for own in format.split(";"))
    fitting = (
        own.replace("#", "0")
        for own in masks
        if re.fullmatch(r"\(?[#0]+([-) ]+[#0]+)+", own)
        and own.count("#") <= len(str(value)) <= own.count("#") + own.count("0")
    )
    return next(fitting, None) if value >= 0 else None


def _number(value: Decimal, sections: list[str]) -> str | None:
    """There may be a section each for numbers above, below and at zero."""
    section = 1 if value < 0 and sections[1:] else 2 if value == 0 and sections[2:] else 0
    match = _NUMBER.fullmatch(_plain(sections[section]))
    if not match or "[" in match[0]:
        return None
    before, whole, fixed, optional, exponent, after = match.groups("")
    size, places = abs(value) * 100 ** _LITERAL.sub("", sections[section]).count("%"), len(fixed)
    if exponent:
        digits = f"{float(size):.{places}E}"
    else:
        unit = Decimal(10) ** -len(fixed + optional)
        rounded = size.quantize(unit, ROUND_HALF_UP, Context(prec=400))
        units, point, rest = f"{rounded:{',' * (',' in whole)}f}".partition(".")
        digits = units.lstrip("0").zfill(whole.count("0")) + point + rest[:places]
        digits += rest[places:].rstrip("0")
    return "-" * (value < 0 and not section) + before + digits + after


def _date(value: datetime.date | datetime.time, format: str) -> str:
    codes = _DATE_CODES | ({"hh": "%I"} if "am/pm" in format.lower() else {})

    def part(match: re.Match[str]) -> str:
        name = match[0].lower()
        code = codes.get(name * 2 if len(name) == 1 else name)
        beside = format[: match.start()][-2:] + format[match.end() :][:1]
        if code is None:
            return _plain(match[0])
        text = value.strftime("%M" if code == "%m" and ":" in beside else code)
        return text.removeprefix("0") if len(name) == 1 else text

    return _DATE_PART.sub(part, format)

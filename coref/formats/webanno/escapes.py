"""WebAnno's backslashes, and its way of counting characters."""

import regex

_CONTROLS = {"\t": "t", "\n": "n", "\r": "r", "\f": "f", "\b": "b"}
_LETTERS = {letter: control for control, letter in _CONTROLS.items()}
_IN_TEXT = regex.compile(r"[\\\t\n\r\f\x08]")
_IN_VALUES = regex.compile(r"[\\\t\n\r\[\]|_;*]|->")
_ESCAPED = regex.compile(r"\\([\\tnrfb\[\]|_;*]|->)")
_AS_IN_JAVA = regex.compile(r"\\u+(?!0000)([0-9a-fA-F]{4})|\\([^u])")
_STACKED = regex.compile(r"(?:\\.|[^|\\]|\\$)+")


def escape_text(text: str) -> str:
    return _IN_TEXT.sub(_escape, text)


def escape_value(value: str) -> str:
    return _IN_VALUES.sub(_escape, value)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: _LETTERS.get(found[1], found[1]), text)


def unescape_java(text: str) -> str:
    """Reads the text of version 3.1, which spells all but ASCII as Java does: `\\u0930`."""

    def character(found: regex.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _LETTERS.get(found[2], found[2])

    halves = _AS_IN_JAVA.sub(character, text).encode("utf-16-le", "surrogatepass")
    return halves.decode("utf-16-le", "replace")


def stacked(cell: str) -> list[str]:
    """Returns the annotations in a cell, still escaped."""
    return [] if cell == "_" else _STACKED.findall(cell)


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _escape(found: regex.Match[str]) -> str:
    return "\\" + _CONTROLS.get(found[0], found[0])

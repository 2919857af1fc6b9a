"""Reads the cast table that goes with an export or a release."""

import csv
import posixpath
from dataclasses import dataclass
from io import StringIO

from coref.errors import InputError
from coref.formats.io.source import decode
from coref.translation import gettext

FILENAME = "cast.csv"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_HEADER = b"key,name,other_names,"
_LONGEST_KEY = 200


@dataclass(frozen=True)
class CastRow:
    """One character. `type` is a label, and `work` a title. An `absent` one is in no gold."""

    key: str
    name: str
    other_names: tuple[str, ...] = ()
    type: str = ""
    work: str = ""
    description: str = ""
    identifier: str = ""
    absent: bool = False

    @property
    def is_described(self) -> bool:
        """Says whether a person must have typed some of it."""
        return bool(self.description or self.identifier or self.absent)


def has_its_name(path: str) -> bool:
    """Allows for the project's name before it, and a browser's number for a second download."""
    name = posixpath.basename(path).lower()
    return name.endswith(".csv") and "cast" in name


def has_its_header(data: bytes) -> bool:
    return data.removeprefix("\ufeff".encode()).startswith(_HEADER)


def read_cast(data: bytes) -> list[CastRow]:
    """Gives each character once, as its first row describes it."""
    table = csv.DictReader(StringIO(decode(data), newline=""), restval="")
    found: dict[str, CastRow] = {}
    try:
        for row in table:
            one = _character({key: _as_typed(cell) for key, cell in row.items() if key})
            if not (one.name and 0 < len(one.key) <= _LONGEST_KEY):
                raise InputError.at_line(
                    table.line_num, gettext("a character needs a short key and a name.")
                )
            found.setdefault(one.key, one)
    except csv.Error:
        raise InputError(gettext("The file is damaged.")) from None
    return list(found.values())


def _character(cells: dict[str, str]) -> CastRow:
    name = " ".join(cells["name"].split())
    others = dict.fromkeys(" ".join(other.split()) for other in cells["other_names"].split(";"))
    return CastRow(
        cells["key"],
        name,
        tuple(other for other in others if other and other != name),
        cells.get("type", "").strip(),
        " ".join(cells.get("work", "").split()),
        cells.get("description", "").strip(),
        cells.get("identifier", "").strip(),
        absent=not cells.get("document"),
    )


def _as_typed(cell: str) -> str:
    """Takes off the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell

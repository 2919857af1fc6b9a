"""The file that a reader is given, among its neighbours."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field

import regex
import webencodings

from coref.errors import InputError
from coref.formats.io.files import Files
from coref.formats.io.zips import Allowance
from coref.translation import gettext


@dataclass(frozen=True)
class Source:
    """A file to read. `name` and `language` serve for documents to which the file gives none."""

    files: Files
    path: str
    name: str
    language: str | None = None
    allowance: Allowance = field(default_factory=Allowance)

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    def data(self) -> bytes:
        return self.files.read(self.path)

    def text(self) -> str:
        content = decode(self.data())
        if not content.strip():
            raise InputError(gettext("The file is empty."))
        return content


def decode(data: bytes, encoding: str = "utf-8") -> str:
    try:
        content: str = webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeDecodeError:
        raise InputError(
            gettext(
                "The file is not UTF-8 text. Save it as UTF-8 and try again. "
                "If it was typed in a legacy font such as Kruti Dev or Bijoy, "
                "convert it to Unicode first."
            )
        ) from None
    if "\0" in content:
        raise InputError(
            gettext("The file holds NUL characters, so it is not UTF-8 text. Save it as UTF-8.")
        )
    return content


def numbered_lines(content: str) -> Iterator[tuple[int, str]]:
    """Numbers the lines, and drops the byte-order marks that joining files leaves in them."""
    lines = regex.splititer(r"\r?\r?\n|\r", content)
    return enumerate((line.removeprefix("\ufeff") for line in lines), start=1)

"""Reads zips within the limits, and writes zips that depend on nothing but their files."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from io import SEEK_END, BytesIO
from shutil import copyfileobj
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.files import InMemory
from coref.translation import gettext

_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    OverflowError,
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNIX = 3


@dataclass
class Allowance:
    """The total that has been unpacked so far. All the zips of one upload share it."""

    size: int = 0
    files: int = 0

    def spend(self, entries: list[ZipInfo]) -> None:
        size, files = self.size + sum(e.file_size for e in entries), self.files + len(entries)
        limits.check_count(files)
        if size > limits.UNPACKED_BYTES:
            raise InputError(
                gettext(
                    "Unpacked, this would be larger than %(size)s MiB.",
                    size=limits.UNPACKED_BYTES // limits.MIB,
                )
            )
        self.size, self.files = size, files


def unpack(data: bytes, allowance: Allowance) -> InMemory:
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE:
        raise InputError(gettext("The file is damaged, or is not what its ending says.")) from None
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    allowance.spend(entries)
    return InMemory((_name(entry), partial(_inflate, archive, entry)) for entry in entries)


def pack(files: Iterable[tuple[str, bytes | IO[bytes]]], stream: IO[bytes]) -> None:
    with ZipFile(stream, "w") as archive:
        for name, data in files:
            entry = ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            content = BytesIO(data) if isinstance(data, bytes) else data
            entry.compress_type, entry.file_size = ZIP_DEFLATED, content.seek(0, SEEK_END)
            content.seek(0)
            with archive.open(entry, "w") as file:
                copyfileobj(content, file)


def _name(entry: ZipInfo) -> str:
    """Decodes an entry's name, which macOS and Linux write in UTF-8 without the flag."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    return entry.filename.encode("cp437", "replace").decode(errors="replace")


def _inflate(archive: ZipFile, entry: ZipInfo) -> bytes:
    limits.check_size(entry.file_size)
    if entry.flag_bits & _ENCRYPTED:
        raise InputError(gettext("The file has a password. Zip it again without one."))
    # Only with these methods, and a size to read, does zipfile stop at the size that was declared.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(
            gettext("The file is compressed in an unusual way. Zip it again, with Deflate.")
        )
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise InputError(gettext("The file is damaged.")) from None

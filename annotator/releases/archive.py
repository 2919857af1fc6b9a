"""Writes a release's zip, with only one document in memory at a time."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from coref import formats
from coref.document import Document
from coref.formats.io.releases import CHECKSUMS
from coref.formats.notes import Notes
from coref.formats.writer import files_of

_ORDINARY_FILE = 0o100644 << 16


class Archive:
    """Describes a zip being written. Paths are within the one folder that it unpacks to."""

    def __init__(self, zipped: ZipFile, folder: str, made_at: datetime) -> None:
        self._zipped, self._folder, self._made_at = zipped, folder, made_at
        self.checksums: dict[str, str] = {}

    def add_text(self, path: str, text: str) -> None:
        self._add(path, BytesIO(text.encode()))

    def add_lines(self, path: str, lines: Iterable[str]) -> None:
        with tempfile.TemporaryFile() as stream:
            stream.writelines(line.encode() for line in lines)
            self._add(path, stream)

    def add_split(
        self, split: str, documents: Iterable[Document], target: formats.Format, notes: Notes
    ) -> None:
        if target.files_writer:
            for file in files_of(documents, target, notes):
                self.add_text(f"{target.name}/{split}/{file.path}", file.content)
            return
        with tempfile.TemporaryFile() as stream:
            written = formats.write_to(stream, documents, target, notes)
            self._add(f"{target.name}/{split}{written.extension}", stream)

    def _add(self, path: str, stream: IO[bytes]) -> None:
        entry = ZipInfo(f"{self._folder}/{path}", self._made_at.timetuple()[:6])
        entry.compress_type, entry.external_attr = ZIP_DEFLATED, _ORDINARY_FILE
        entry.file_size = stream.seek(0, 2)
        self.checksums[path] = sha256_of(stream)
        with self._zipped.open(entry, "w") as member:
            shutil.copyfileobj(stream, member)


@contextmanager
def archive_in(stream: IO[bytes], folder: str, made_at: datetime) -> Iterator[Archive]:
    """Opens an archive on the stream, and ends it with the checksums of all that was added."""
    with ZipFile(stream, "w") as zipped:
        archive = Archive(zipped, folder, made_at)
        yield archive
        sums = "".join(f"{digest}  {path}\n" for path, digest in sorted(archive.checksums.items()))
        archive.add_text(CHECKSUMS, sums)


def sha256_of(stream: IO[bytes]) -> str:
    """Hashes the whole stream, and leaves it at its start."""
    stream.seek(0)
    digest = hashlib.sha256()
    while block := stream.read(2**20):
        digest.update(block)
    stream.seek(0)
    return digest.hexdigest()

"""Stores the files of pretrained models. A file is in its place only once it is checked."""

import errno
import hashlib
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from coref.errors import InputError
from coref.messages import Message, message

logger = logging.getLogger(__name__)

_TRUE = ("1", "true", "on", "ok", "y", "yes")  # as the web app's settings read a flag
_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "download.disk_full",
    errno.EDQUOT: "download.disk_full",
    errno.EACCES: "download.unwritable",
    errno.EROFS: "download.unwritable",
    errno.ENOTDIR: "download.unwritable",
}


class UnavailableError(InputError):
    """A pretrained model cannot be had. `reason` can be stored, and read in any language."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


def is_offline() -> bool:
    return os.environ.get("PAATRA_OFFLINE", "").strip().lower() in _TRUE


def checksum(path: Path, algorithm: str) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


@contextmanager
def reporting_failures(name: str) -> Iterator[None]:
    """Turns whatever ends the download of the model `name` into a plain sentence."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # each HTTP library has errors of its own
        logger.info("%s could not be downloaded: %r", name, error)
        code = _CAUSES.get(getattr(error, "errno", None), "download.failed")
        raise UnavailableError(message(code, name=name)) from error


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """Yields an empty folder inside `folder`, to one process at a time, and then removes it."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = folder / ".downloading"
    with FileLock(folder / ".download.lock"):
        shutil.rmtree(drafts, ignore_errors=True)  # what a killed process left
        drafts.mkdir()
        try:
            yield drafts
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def require_room(folder: Path, size: int) -> None:
    """Refuses to fill a disk, which may also hold people's work."""
    if shutil.disk_usage(folder).free < size:
        raise OSError(errno.ENOSPC, "No space left on device")

"""Creates files in the data folder that only their owner may read."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def read_or_create(path: Path, make: Callable[[], str]) -> str:
    """Reads the file, or makes it. Processes that start together all get the same content."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(make())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text()


def ensure_file(path: Path) -> Path:
    """Creates an empty file unless there is one, and returns its path."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path

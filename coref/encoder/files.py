"""Finds an encoder's files, and downloads them into the Hugging Face cache."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from coref.errors import InputError
from coref.messages import Message, message


class File(NamedTuple):
    name: str
    size: int
    sha256: str


DEFAULT = "FacebookAI/xlm-roberta-base"
REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
SHIPPED = f"{DEFAULT}@{REVISION}"
FILES = (
    File("config.json", 615, "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579"),
    File(
        "tokenizer.json",
        9_096_718,
        "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    ),
    File(
        "model.safetensors",
        1_115_567_652,
        "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
    ),
)

_PATTERNS = [
    "config.json",
    "model*.safetensors*",
    "*token*.json",
    "*.model",
    "vocab.*",
    "merges.txt",
]


def _options(name: str) -> dict[str, Any]:
    if name == SHIPPED:
        return {"repo_id": DEFAULT, "revision": REVISION, "allow_patterns": [f.name for f in FILES]}
    return {"repo_id": name, "allow_patterns": _PATTERNS}


def _find(name: str) -> Path | None:
    if name == SHIPPED and (given := os.environ.get("PAATRA_ENCODER_DIR")):
        return Path(given) if all((Path(given) / f.name).exists() for f in FILES) else None
    if (folder := Path(name)).is_dir():
        return folder
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError

    try:
        cached = Path(snapshot_download(**_options(name), local_files_only=True))
    except HFValidationError:
        raise InputError(f"“{name}” is neither a folder nor an encoder’s name.") from None
    except OSError:
        return None
    return cached if any(cached.glob("*.safetensors")) else None


def is_installed(name: str) -> bool:
    return _find(name) is not None


def fetch(name: str, progress: Callable[[float], None] = lambda done: None) -> Path:
    """Returns the encoder's folder, downloaded if need be, but never while PAATRA_OFFLINE is 1."""
    if folder := _find(name):
        return folder
    if os.environ.get("PAATRA_OFFLINE") == "1":
        raise InputError(
            f"The encoder “{name}” is not here, and nothing is downloaded while "
            "PAATRA_OFFLINE is set."
        )
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(**_options(name), tqdm_class=_bar(progress)))
    except Exception as error:  # the client's own errors, and those of its HTTP library
        raise InputError(
            f"The encoder “{name}” could not be downloaded. Check its name and the connection."
        ) from error


def describe_absence(name: str, error: InputError) -> Message:
    """Says what serves in place of an encoder, and why."""
    code = "note.rules_alone" if name == SHIPPED else "note.encoder_failed"
    return message(code, error=str(error))


def _bar(progress: Callable[[float], None]) -> Any:
    from tqdm import tqdm  # type: ignore[import-untyped]

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *args: Any, **options: Any) -> None:
            if self.unit == "B" and self.total:
                progress(min(self.n / self.total, 1))

    return Bar

"""Finds an encoder's files, and downloads them if it may."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from coref.downloads import UnavailableError, is_offline, reporting_failures
from coref.encoder import shipped
from coref.encoder.progress import reporting_bytes
from coref.messages import Message, message

DEFAULT = shipped.REPOSITORY
SHIPPED = f"{shipped.REPOSITORY}@{shipped.REVISION}"

_FILES = ["config.json", "model*.safetensors*", "*token*.json", "*.model", "vocab.*", "merges.txt"]


def pinned(name: str) -> str:
    """Takes the default encoder's name to mean the revision that the heads were trained on."""
    return SHIPPED if name == DEFAULT else name


def is_installed(name: str) -> bool:
    """Says whether the encoder's files are here. It is quick, and reads none of them."""
    return not shipped.missing() if name == SHIPPED else _find_other(name) is not None


def can_download(name: str) -> bool:
    """Says whether the encoder is missing, and `fetch` would try to download it."""
    given = name == SHIPPED and shipped.is_given()
    return not (given or is_offline() or is_installed(name))


def locate(name: str) -> Path:
    """Returns the encoder's folder, or says why there is none. It never downloads."""
    if name == SHIPPED:
        if shipped.is_given() or is_installed(name):
            shipped.verify()
            return shipped.folder()
    elif folder := _find_other(name):
        return folder
    raise UnavailableError(message("encoder.offline" if is_offline() else "encoder.missing"))


def fetch(name: str, progress: Callable[[float], None] = lambda done: None) -> Path:
    """Returns the encoder's folder, after downloading whatever is missing or damaged."""
    with suppress(UnavailableError):
        return locate(name)
    if can_download(name):
        if name == SHIPPED:
            shipped.download(progress)
        else:
            _download_other(name, progress)
    return locate(name)


def describe_absence(name: str, error: UnavailableError) -> Message:
    """Says what serves in place of an encoder, and why."""
    code = "note.rules_alone" if name == SHIPPED else "note.encoder_failed"
    return message(code, error=error.reason)


def _find_other(name: str) -> Path | None:
    if (folder := Path(name)).is_dir():
        return folder
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError

    try:
        cached = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
    except HFValidationError:
        raise UnavailableError(message("encoder.bad_name", name=name)) from None
    except OSError:
        return None
    return cached if any(cached.glob("*.safetensors")) else None


def _download_other(name: str, progress: Callable[[float], None]) -> None:
    from huggingface_hub import snapshot_download

    with reporting_failures(name):
        snapshot_download(name, allow_patterns=_FILES, tqdm_class=reporting_bytes(progress))
    if not is_installed(name):
        raise UnavailableError(message("encoder.unreadable", name=name))

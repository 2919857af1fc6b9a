"""Finds Paatra's own files and the user's data. Nothing here writes to the disk."""

import os
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_IN_CHECKOUT = (_ROOT / "manage.py").exists()

ASSETS = _ROOT if _IN_CHECKOUT else _ROOT / "paatra_assets"


def data_dir() -> Path:
    default = _ROOT / "data" if _IN_CHECKOUT else Path.home() / ".paatra"
    return Path(os.environ.get("PAATRA_DATA_DIR") or default).expanduser().resolve()


def stanza_dir() -> Path:
    chosen = os.environ.get("PAATRA_STANZA_DIR")
    return Path(chosen).expanduser() if chosen else data_dir() / "stanza"

"""The files of the encoder that the shipped model was trained on. No others fit that model.

They are in the folder that PAATRA_ENCODER_DIR names, or else in the Hugging Face cache.
"""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import constants

from coref.downloads import UnavailableError, checksum, reporting_failures, require_room, staging
from coref.encoder.progress import reporting_bytes
from coref.languages.locales import are_compatible, is_named
from coref.messages import message


class File(NamedTuple):
    name: str
    size: int
    sha256: str


REPOSITORY = "FacebookAI/xlm-roberta-base"
REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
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
# The languages of its model card, each in its usual script, and the other spellings of its corpus.
_LANGUAGES = """af am ar as az be bg bn br bs ca cs cy da de el en eo es et eu fa fi fil fr fy ga gd
    gl gu ha he hi hr hu hy id is it ja jv ka kk km kn ko ku ky la lo lt lv mg mk ml mn mr ms my nb
    ne nl no om or pa pl ps pt ro ru sa sd si sk sl so sq sr su sv sw ta te th tl tr ug uk ur uz vi
    xh yi zh bn-Latn hi-Latn ta-Latn te-Latn ur-Latn zh-Hant"""


def covers(language: str | None) -> bool:
    """Says whether the encoder was trained on the language."""
    return is_named(language) and any(are_compatible(language, one) for one in _LANGUAGES.split())


def size() -> str:
    return f"{sum(file.size for file in FILES) / 1e9:.1f} GB"


def is_given() -> bool:
    """Says whether the folder is the user's own, in which nothing is ever written."""
    return bool(os.environ.get("PAATRA_ENCODER_DIR"))


def folder() -> Path:
    if is_given():
        return Path(os.environ["PAATRA_ENCODER_DIR"]).expanduser()
    cached = f"models--{REPOSITORY.replace('/', '--')}"
    return Path(constants.HF_HUB_CACHE, cached, "snapshots", REVISION)


def missing() -> list[File]:
    """Lists the files that are absent or of another size. It reads none of them."""
    return [file for file in FILES if not _has_size(folder() / file.name, file.size)]


def verify() -> None:
    """Refuses files with other contents. Those in the cache are removed, to be downloaded again."""
    wrong = missing() or [file for file in FILES if not _is_whole(folder() / file.name, file)]
    if wrong and is_given():
        parameters = {"file": wrong[0].name, "name": REPOSITORY, "revision": REVISION}
        raise UnavailableError(message("encoder.other_folder", **parameters))
    if wrong:
        with reporting_failures(REPOSITORY):
            for file in wrong:
                _remove(folder() / file.name)
        raise UnavailableError(message("encoder.damaged"))


def download(progress: Callable[[float], None]) -> None:
    """Downloads the missing files. Each reaches the cache only after its checksum is right."""
    from huggingface_hub import hf_hub_download

    with reporting_failures(REPOSITORY), staging(folder().parents[1]) as drafts:
        files = missing()
        total, done = sum(file.size for file in files), 0
        require_room(drafts, total)
        for file in files:
            _remove(folder() / file.name)
            bar = reporting_bytes(lambda share: progress((done + share * file.size) / total))  # noqa: B023
            hf_hub_download(
                REPOSITORY, file.name, revision=REVISION, local_dir=drafts, tqdm_class=bar
            )
            if checksum(drafts / file.name, "sha256") != file.sha256:
                raise UnavailableError(message("download.damaged", name=REPOSITORY))
            folder().mkdir(parents=True, exist_ok=True)
            (drafts / file.name).replace(folder() / file.name)
            done += file.size


def _remove(path: Path) -> None:
    path.resolve().unlink(missing_ok=True)  # the cache's files may be links to its blobs
    path.unlink(missing_ok=True)


def _has_size(path: Path, size: int) -> bool:
    return os.access(path, os.R_OK) and path.stat().st_size == size


def _is_whole(path: Path, file: File) -> bool:
    return _sha256(path, path.stat().st_ctime_ns) == file.sha256


@lru_cache(maxsize=8)
def _sha256(path: Path, _changed: int) -> str:
    return checksum(path, "sha256")

"""Tags and parses from Stanza, for the tokens that Paatra has already cut."""

import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from coref.downloads import UnavailableError, checksum, reporting_failures, require_room, staging
from coref.errors import InputError
from coref.messages import message
from coref.syntax.parse import Parse, Word
from coref.text import Text
from coref.translation import gettext

_NAME = "Stanza"
_PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
_LONGEST_SENTENCE = 250  # the parser's memory grows with the square of this
_WORDS_PER_CALL = 3000


def installed(folder: Path, language: str) -> str | None:
    """The name of the model in a folder of Stanza models, if there is a whole one."""
    try:
        listed = json.loads((folder / "resources.json").read_bytes())[language]
        packages = {step: listed["packages"]["default"][step] for step in _PROCESSORS}
        md5 = listed["depparse"][packages["depparse"]]["md5"]
    except (OSError, ValueError, KeyError):
        return None
    if all((folder / language / step / f"{name}.pt").exists() for step, name in packages.items()):
        model = f"{language} {packages['depparse']}, {md5[:8]}"
        names = ", with names" if _has_names(folder, language) else ""
        return f"Stanza {version('stanza')} ({model}{names})"
    return None


def _name_package(folder: Path, language: str) -> str | None:
    """The name recogniser that the model offers, if it offers one."""
    listed = json.loads((folder / "resources.json").read_bytes())[language]
    package: str | None = listed["packages"]["default"].get("ner")
    return package


def _has_names(folder: Path, language: str) -> bool:
    return (folder / language / "ner" / f"{_name_package(folder, language)}.pt").exists()


def _files(resources: Path, language: str) -> dict[str, set[str]]:
    """Lists the model's files, each with the checksums that it may have.

    The tokenizer comes last, because with it the model counts as installed.
    """
    listed = json.loads(resources.read_bytes())[language]
    default, files = listed["packages"]["default"], {}
    for step in filter(default.get, ("ner", *reversed(_PROCESSORS))):
        needed = listed[step][default[step]].get("dependencies", [])
        for kind, package in (*((n["model"], n["package"]) for n in needed), (step, default[step])):
            entry = listed[kind][package]
            files[f"{kind}/{package}.pt"] = {entry["md5"], entry.get("alternate_md5", entry["md5"])}
    return files


def _is_whole(path: Path, checksums: set[str]) -> bool:
    return path.exists() and checksum(path, "md5") in checksums


def discard_damaged(folder: Path, language: str) -> None:
    """Reads an installed model. If a file is damaged, the model ceases to count as installed."""
    if installed(folder, language):
        files = _files(folder / "resources.json", language)
        if not all(_is_whole(folder / language / name, files[name]) for name in files):
            (folder / language / next(reversed(files))).unlink()


def download(folder: Path, language: str, progress: Callable[[float], None]) -> None:
    """Downloads a language's model, but for the files that are already there and whole.

    Stanza's own function keeps a second copy of each, and puts it in place before checking it.
    """
    from stanza.resources import common  # takes seconds, and brings torch

    release = common.DEFAULT_RESOURCES_VERSION
    with reporting_failures(_NAME), staging(folder) as drafts:
        draft = drafts / "draft"
        _get(f"{common.DEFAULT_RESOURCES_URL}/resources_{release}.json", draft, lambda share: None)
        files = _files(draft, language)
        url = common.expand_model_url(json.loads(draft.read_bytes()), common.DEFAULT_MODEL_URL)
        draft.replace(folder / "resources.json")
        for done, (name, checksums) in enumerate(files.items()):
            if not _is_whole(path := folder / language / name, checksums):
                address = url.format(resources_version=release, lang=language, filename=name)
                _get(address, draft, lambda share: progress((done + share) / len(files)))  # noqa: B023
                if not _is_whole(draft, checksums):
                    raise UnavailableError(message("download.damaged", name=_NAME))
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(path)


def _get(url: str, path: Path, progress: Callable[[float], None]) -> None:
    import requests

    with requests.get(url, stream=True, timeout=60) as response, path.open("wb") as file:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        require_room(path.parent, size)
        for chunk in response.iter_content(1 << 20):
            file.write(chunk)
            progress(min(file.tell() / size, 1) if size else 0)


def parse(
    text: Text, folder: Path, language: str, progress: Callable[[float], None] = lambda done: None
) -> Parse:
    name = installed(folder, language)
    if name is None:
        raise InputError(
            gettext(
                "There is no Stanza model for “%(language)s” in %(folder)s.",
                language=language,
                folder=folder,
            )
        )
    pieces = [
        sentence[start : start + _LONGEST_SENTENCE]
        for sentence in text.sentence_tokens
        for start in range(0, len(sentence), _LONGEST_SENTENCE)
    ]
    batches: dict[int, list[range]] = {}
    for piece in pieces:
        batches.setdefault(piece.start // _WORDS_PER_CALL, []).append(piece)
    words: list[Word] = []
    for batch in batches.values():
        parsed = _pipeline(folder, language, name)(
            [[text.words[i] for i in piece] for piece in batch]
        )
        for piece, sentence in zip(batch, parsed.sentences, strict=True):
            words += [
                Word(
                    w.lemma or "_",
                    w.upos,
                    w.feats or "_",
                    piece[w.head - 1] if w.head else None,
                    w.deprel,
                    w.parent.ner or "_",
                )
                for w in sentence.words
            ]
        progress(len(words) / len(text.tokens))
    return Parse(name, tuple(words))


@cache
def _pipeline(folder: Path, language: str, name: str) -> Any:
    import stanza

    return stanza.Pipeline(
        language,
        dir=str(folder),
        processors=",".join((*_PROCESSORS, "ner") if _has_names(folder, language) else _PROCESSORS),
        tokenize_pretokenized=True,
        download_method=None,
        use_gpu=False,
        logging_level="ERROR",
    )

"""Tags and parses from Stanza, for the tokens that Paatra has already cut."""

import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from coref.errors import InputError
from coref.syntax.parse import Parse, Word
from coref.text import Text

_PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
_LONGEST_SENTENCE = 250  # the parser's memory grows with the square of this
_WORDS_PER_CALL = 3000


def installed(folder: Path, language: str) -> str | None:
    """The name of the model in a folder of Stanza models, if there is a whole one."""
    try:
        listed = json.loads((folder / "resources.json").read_bytes())[language]
        packages = {step: listed["packages"]["default"][step] for step in _PROCESSORS}
        checksum = listed["depparse"][packages["depparse"]]["md5"]
    except (OSError, ValueError, KeyError):
        return None
    if all((folder / language / step / f"{name}.pt").exists() for step, name in packages.items()):
        model = f"{language} {packages['depparse']}, {checksum[:8]}"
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


def download(folder: Path, language: str, progress: Callable[[float], None]) -> None:
    """Downloads a language's model, but for the files that are already there and whole."""
    import stanza  # takes seconds, and brings torch

    def fetch(step: str, *, first: bool = False) -> None:
        stanza.download(
            language,
            model_dir=str(folder),
            package=None,
            processors={step: "default"},
            download_json=first,
            logging_level="ERROR",
        )

    # The tokenizer, which needs no other file, comes last: with it the model counts as installed.
    for done, step in enumerate(reversed(_PROCESSORS)):
        progress(done / len(_PROCESSORS))
        fetch(step, first=done == 0)
        if done == 0 and _name_package(folder, language):
            fetch("ner")


def parse(
    text: Text, folder: Path, language: str, progress: Callable[[float], None] = lambda done: None
) -> Parse:
    name = installed(folder, language)
    if name is None:
        raise InputError(f"There is no Stanza model for “{language}” in {folder}.")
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

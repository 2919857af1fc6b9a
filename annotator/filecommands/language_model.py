"""Has the language model read a file's documents, for `resolve` and `evaluate`."""

import hashlib
import os
import time
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter

from annotator.filecommands.files import tell
from annotator.filecommands.progress import progress_bar
from annotator.locations import data_dir
from coref.annotation import Annotation
from coref.document import Document
from coref.errors import InputError
from coref.llm.client import Client
from coref.llm.endpoint import Endpoint, endpoint_in
from coref.llm.prompts import Briefing
from coref.llm.reading import Reading, annotation_of, estimate, step
from coref.messages import message
from coref.translation import gettext

NAME = "llm"

_READING = TypeAdapter(Reading)


def require_endpoint() -> Endpoint:
    if endpoint := endpoint_in(os.environ):
        return endpoint
    raise InputError(gettext("Set PAATRA_LLM_URL and PAATRA_LLM_MODEL to use a language model."))


def annotate(documents: Sequence[Document], endpoint: Endpoint, language: str) -> list[Annotation]:
    """Sends only the texts. Until all are read, the answers are kept for another try."""
    briefing, client = Briefing(language, speakers=True), Client(endpoint, time.sleep)
    tokens = sum(estimate(briefing, len(d.text.tokens), len(d.text.content)) for d in documents)
    note = gettext(
        "The texts go to %(model)s at %(address)s. Estimated tokens: %(tokens)s.",
        model=endpoint.model,
        address=endpoint.address,
        tokens=f"{tokens:,}",
    )
    tell([note])
    paths, found = [_path(document, endpoint) for document in documents], list[Annotation]()
    with progress_bar(gettext("Asking the language model")) as advance:
        for document, path in zip(documents, paths, strict=True):
            text = document.text
            reading = _READING.validate_json(path.read_bytes()) if path.exists() else Reading()
            while not reading.is_finished(text):
                advance((len(found) + reading.done / len(text.sentences)) / len(documents))
                reading = step(reading, text, briefing, client.ask)
                draft = path.with_suffix(f".{os.getpid()}")
                draft.write_bytes(_READING.dump_json(reading))
                draft.replace(path)
            found.append(annotation_of(reading, text, language))
            if count := reading.dropped:
                tell([f"{document.name}: {message('note.outside_dropped', count=count)}"])
    for path in paths:
        path.unlink(missing_ok=True)
    return found


def _path(document: Document, endpoint: Endpoint) -> Path:
    asked = repr((endpoint.address, endpoint.model, document.language, document.text))
    data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder := data_dir() / "readings").mkdir(exist_ok=True)
    return folder / f"{hashlib.sha256(asked.encode()).hexdigest()}.json"

"""A vector for each word, from a frozen pretrained encoder on the CPU.

An encoder is a name on the Hugging Face hub, or a folder. Only safetensors weights are read, and
code that comes with a model is never run.
"""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from coref.errors import InputError
from coref.suggestions.embedding import Embedding
from coref.text import Text

DEFAULT = "FacebookAI/xlm-roberta-base"

_FILES = ["config.json", "model*.safetensors*", "*token*.json", "*.model", "vocab.*", "merges.txt"]
_WINDOW = 254
_LONGEST_WORD = 24  # in subwords


def supported() -> bool:
    """Whether the `encoder` extra is installed."""
    return find_spec("transformers") is not None


def fetch(encoder: str, progress: Callable[[float], None] = lambda done: None) -> Path:
    """The encoder's folder, downloaded if need be, but never while PAATRA_OFFLINE is 1."""
    if not supported():
        raise InputError("An encoder needs an extra: pip install 'paatra[encoder]'.")
    if (folder := Path(encoder)).is_dir():
        return folder
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HFValidationError

    try:
        cached = Path(snapshot_download(encoder, allow_patterns=_FILES, local_files_only=True))
        if any(cached.glob("*.safetensors")):
            return cached
    except HFValidationError:
        raise InputError(f"“{encoder}” is neither a folder nor an encoder’s name.") from None
    except OSError:
        pass
    if os.environ.get("PAATRA_OFFLINE") == "1":
        raise InputError(
            f"The encoder “{encoder}” is not here, and nothing is downloaded while "
            "PAATRA_OFFLINE is set."
        )
    try:
        return Path(snapshot_download(encoder, allow_patterns=_FILES, tqdm_class=_bar(progress)))
    except Exception as error:  # the client's own errors, and those of its HTTP library
        raise InputError(
            f"The encoder “{encoder}” could not be downloaded. Check its name and the connection."
        ) from error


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


def embed(
    text: Text, encoder: str, progress: Callable[[float], None] = lambda done: None
) -> Embedding:
    """Each word's vector is the mean of its subwords', read with the sentences around it."""
    tokenizer, model = _load(encoder)
    import torch

    unknown = [tokenizer.unk_token_id or 0]
    spelled = tokenizer([f" {word}" for word in text.words], add_special_tokens=False)
    pieces = [ids[:_LONGEST_WORD] or unknown for ids in spelled["input_ids"]]
    marks = tokenizer("")["input_ids"]
    opening, closing = marks[:-1], marks[-1:]
    room = min(_WINDOW, model.config.max_position_embeddings - 4)
    vectors = np.zeros((len(pieces), model.config.hidden_size), dtype=np.float16)
    for window in _windows(text, list(map(len, pieces)), room):
        ids = [piece for token in window for piece in pieces[token]]
        with torch.inference_mode():
            states = model(torch.tensor([opening + ids + closing])).last_hidden_state[0].numpy()
        sizes = np.array([len(pieces[token]) for token in window])
        sums = np.add.reduceat(states[len(opening) :][: len(ids)], np.cumsum(sizes) - sizes)
        vectors[window.start : window.stop] = sums / sizes[:, np.newaxis]
        progress(window.stop / len(pieces))
    return Embedding(encoder, vectors)


def _windows(text: Text, sizes: Sequence[int], room: int) -> Iterator[range]:
    """Runs of whole sentences that fit. A longer sentence is cut between words."""
    start = used = 0
    for sentence in text.sentence_tokens:
        needed = sum(sizes[sentence.start : sentence.stop])
        for token in sentence:
            if used and used + (needed if token == sentence.start else sizes[token]) > room:
                yield range(start, token)
                start, used = token, 0
            used += sizes[token]
    yield range(start, len(sizes))


@lru_cache(maxsize=1)
def _load(encoder: str) -> tuple[Any, Any]:
    folder = fetch(encoder)
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(folder, **safely)
        # Layers two thirds of the way up know most about phrases. Those above are never loaded.
        config.num_hidden_layers = max(1, config.num_hidden_layers * 2 // 3)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        model = transformers.AutoModel.from_pretrained(
            folder, config=config, use_safetensors=True, **safely
        )
        model.to(torch.float32).eval()(torch.tensor([tokenizer("a")["input_ids"]]))
    except Exception as error:  # each kind of model and file fails in a way of its own
        raise InputError(
            f"“{encoder}” is not a text encoder with a tokenizer and safetensors weights."
        ) from error
    return tokenizer, model

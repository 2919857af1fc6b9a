"""Loads an encoder's tokenizer and layers. A process keeps the shipped one and one other."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coref.downloads import UnavailableError
from coref.encoder.files import SHIPPED, fetch
from coref.messages import message

_LAYERS = 10
_AVERAGED = 3  # the top layers, whose mean is a piece's vector


class Network(NamedTuple):
    """`split` cuts a word into pieces, and `run` gives each piece of a sequence a vector.

    A window has `room` for that many pieces, after at most `context` pieces that come before it.
    """

    split: Callable[[str], list[int]]
    run: Callable[[list[int]], NDArray[np.float32]]
    width: int
    room: int
    context: int


def load(name: str) -> Network:
    """Loads the encoder, unless it is loaded. It is downloaded first, if need be."""
    folder = fetch(name)
    return _load_shipped(folder) if name == SHIPPED else _load_other(name, folder)


@contextmanager
def sparing_a_core(most: int = sys.maxsize) -> Iterator[None]:
    """Computes on all cores but one, so that work which someone waits for is not held up."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(max(1, min(threads - 1, most)))
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@lru_cache(maxsize=1)
def _load_shipped(folder: Path) -> Network:
    import torch
    import transformers
    from safetensors.torch import load_file
    from tokenizers import Tokenizer

    _silence(transformers)
    tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
    config: Any = transformers.XLMRobertaConfig.from_pretrained(folder, num_hidden_layers=_LAYERS)
    # The file is mapped, not read. The word table, which is two thirds of it, stays outside the
    # model, so that it is never converted and only the rows of the words seen take memory.
    weights = load_file(folder / "model.safetensors")
    table = weights[key := "roberta.embeddings.word_embeddings.weight"]
    config.vocab_size = config.pad_token_id + 1
    weights[key] = table[: config.vocab_size]
    dtype = torch.bfloat16 if _has_bfloat16() else torch.float32
    model = transformers.XLMRobertaModel.from_pretrained(
        None, config=config, state_dict=weights, add_pooling_layer=False, dtype=dtype
    ).eval()

    def split(word: str) -> list[int]:
        ids: list[int] = tokenizer.encode(word, add_special_tokens=False).ids
        return ids or [tokenizer.token_to_id("<unk>")]

    def run(pieces: list[int]) -> NDArray[np.float32]:
        ids = torch.tensor([[config.bos_token_id, *pieces, config.eos_token_id]])
        with torch.inference_mode():
            output = model(inputs_embeds=table[ids].to(dtype), output_hidden_states=True)
        total: Any = sum(layer.float() for layer in output.hidden_states[-_AVERAGED:])
        return np.asarray((total / _AVERAGED)[0, 1:-1])

    return Network(split, run, config.hidden_size, room=448, context=60)


def _has_bfloat16() -> bool:
    """Says whether the CPU computes in bfloat16. Emulating it is far slower than float32."""
    import torch

    return bool(torch.cpu._is_avx512_bf16_supported())


@lru_cache(maxsize=1)
def _load_other(name: str, folder: Path) -> Network:
    import torch
    import transformers

    _silence(transformers)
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
        raise UnavailableError(message("encoder.unreadable", name=name)) from error
    marks = tokenizer("")["input_ids"]
    opening, closing = marks[:-1], marks[-1:]

    def split(word: str) -> list[int]:
        ids: list[int] = tokenizer(f" {word}", add_special_tokens=False)["input_ids"]
        return ids or [tokenizer.unk_token_id or 0]

    def run(pieces: list[int]) -> NDArray[np.float32]:
        with torch.inference_mode():
            states = model(torch.tensor([opening + pieces + closing])).last_hidden_state
        return np.asarray(states[0, len(opening) :][: len(pieces)])

    room = min(254, config.max_position_embeddings - 4)
    return Network(split, run, config.hidden_size, room, context=0)


def _silence(transformers: Any) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()

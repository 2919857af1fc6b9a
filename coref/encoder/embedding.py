"""The vectors that an encoder gives a text, and the bytes in which they are stored."""

import struct
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coref.errors import InputError

_VERSION = 1
_HEADER = struct.Struct("<HII")


@dataclass(frozen=True, eq=False)
class Embedding:
    """`vectors` has a row for each token of a text, or of a run of its tokens."""

    encoder: str
    vectors: NDArray[np.float16]

    def dumps(self) -> bytes:
        header = _HEADER.pack(_VERSION, *self.vectors.shape)
        return header + self.vectors.astype("<f2").tobytes() + self.encoder.encode()

    @classmethod
    def loads(cls, data: bytes) -> "Embedding":
        try:
            version, words, width = _HEADER.unpack_from(data)
            vectors = np.frombuffer(data, "<f2", words * width, _HEADER.size)
            encoder = bytes(data[_HEADER.size + vectors.nbytes :]).decode()
        except (struct.error, ValueError):
            raise InputError("The embedding is damaged.") from None
        if version != _VERSION:
            raise InputError(f"The embedding is of version {version}, not {_VERSION}.")
        return cls(encoder, vectors.reshape(words, width))

"""A vector for each word, from a frozen pretrained encoder on the CPU.

An encoder is named by `SHIPPED`, by a name on the Hugging Face Hub, or by a folder. Only
safetensors weights are read, and code that comes with a model is never run.
"""

from coref.encoder.embedding import Embedding
from coref.encoder.files import (
    DEFAULT,
    SHIPPED,
    can_download,
    describe_absence,
    fetch,
    is_installed,
    locate,
    pinned,
)
from coref.encoder.networks import load, sparing_a_core
from coref.encoder.windows import embed, embed_windows

__all__ = [
    "DEFAULT",
    "SHIPPED",
    "Embedding",
    "can_download",
    "describe_absence",
    "embed",
    "embed_windows",
    "fetch",
    "is_installed",
    "load",
    "locate",
    "pinned",
    "sparing_a_core",
]

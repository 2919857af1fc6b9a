"""Whether the heads serve. They read the shipped encoder's vectors, and no parse."""

from coref import encoder
from coref.encoder import SHIPPED


def heads_serve(wanted: str | None, *, once_downloaded: bool = False) -> bool:
    """`wanted` is the encoder that a suggester names. It is quick, and reads no file."""
    if wanted != SHIPPED:
        return False
    return encoder.is_installed(SHIPPED) or (once_downloaded and encoder.can_download(SHIPPED))

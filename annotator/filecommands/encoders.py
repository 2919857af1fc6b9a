"""Downloads an encoder for a command, and shows how far it has come."""

from contextlib import suppress
from pathlib import Path

from annotator.filecommands.files import tell
from annotator.filecommands.progress import progress_bar
from coref import encoder
from coref.downloads import UnavailableError
from coref.encoder import shipped
from coref.translation import gettext


def fetch_encoder(name: str) -> Path:
    with suppress(UnavailableError):
        return encoder.locate(name)
    if encoder.can_download(name):
        what = f"{encoder.DEFAULT} ({shipped.size()})" if name == encoder.SHIPPED else name
        tell([gettext("Downloading the encoder %(name)s, which is done only once.", name=what)])
    with progress_bar(gettext("Downloading")) as advance:
        return encoder.fetch(name, advance)


def try_fetching(name: str | None) -> None:
    """Downloads the encoder if it is wanted and missing. A failure is told, and ends nothing."""
    try:
        if name and encoder.can_download(name):
            fetch_encoder(name)
    except UnavailableError as error:
        tell([str(error)])

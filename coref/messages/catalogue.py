"""The sentence for every code, gathered from a table for each topic."""

from coref.messages import fixes

CATALOGUE: dict[str, str | tuple[str, str]] = {
    "text": "%(text)s",
    **fixes.SENTENCES,
}

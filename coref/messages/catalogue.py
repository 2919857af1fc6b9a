"""The sentence for every code, gathered from a table for each topic."""

from coref.messages import audit, fixes, history, jobs

CATALOGUE: dict[str, str | tuple[str, str]] = {
    "text": "%(text)s",
    **audit.SENTENCES,
    **fixes.SENTENCES,
    **history.SENTENCES,
    **jobs.SENTENCES,
}

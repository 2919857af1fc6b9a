"""The sentence for every code, gathered from a table for each topic."""

from coref.messages import audit, downloads, fixes, history, jobs, link_rules, releases, suggestions

CATALOGUE: dict[str, str | tuple[str, str]] = {
    "text": "%(text)s",
    **audit.SENTENCES,
    **downloads.SENTENCES,
    **fixes.SENTENCES,
    **history.SENTENCES,
    **jobs.SENTENCES,
    **link_rules.SENTENCES,
    **releases.SENTENCES,
    **suggestions.SENTENCES,
}

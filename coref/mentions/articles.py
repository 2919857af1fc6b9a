"""Mends what a tagger makes of articles, which the languages that it was trained on lack."""

from coref.document import Document
from coref.languages import language_for
from coref.suggestions import SuggestedMention
from coref.text import Span


def with_articles_joined(
    document: Document, found: list[SuggestedMention]
) -> list[SuggestedMention]:
    """Puts an article that was taken for a mention into the longest one after it, if any."""
    text, articles = document.text, language_for(document.language).articles
    if not articles:
        return found
    runs = {one.span: text.tokens_in(one.span) for one in found}
    alone = {r[0] for r in runs.values() if len(r) == 1 and text.normalized[r[0]] in articles}
    kept: dict[Span, SuggestedMention] = {}
    for one in sorted(found, key=lambda one: (one.span.start, -one.span.end)):
        run, span = runs[one.span], one.span
        if len(run) == 1 and text.normalized[run[0]] in articles:
            continue
        if run[0] - 1 in alone:
            alone.remove(run[0] - 1)
            span = Span(text.tokens[run[0] - 1].start, span.end)
        kept.setdefault(span, one._replace(span=span))
    return list(kept.values())

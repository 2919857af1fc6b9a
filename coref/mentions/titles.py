"""Makes found mentions follow the guideline on a title that a genitive modifies."""

from collections.abc import Sequence

from coref.checks.base import DocumentIndex
from coref.checks.titles import names_of_people, with_titles
from coref.document import Document
from coref.suggestions import SuggestedMention, with_suggested


def with_titles_apart(blank: Document, found: Sequence[SuggestedMention]) -> list[SuggestedMention]:
    """Cuts such a title from its name, as the check `joined_title` would have a person do."""
    index, parts = DocumentIndex(with_suggested(blank, found)), {}
    for mention, run in names_of_people(index):
        name, title = with_titles(index, run)
        if title and run.start < name.start < run.stop:
            cut = range(run.start, name.start), range(name.start, run.stop)
            parts[mention.spans[0]] = list(map(index.span, cut))
    cut_out = {span: one._replace(span=span) for one in found for span in parts.get(one.span, ())}
    return list((cut_out | {one.span: one for one in found if one.span not in parts}).values())

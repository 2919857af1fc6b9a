"""The tagging guidelines, as checks. To add one, write its function and give it a row here."""

from typing import NamedTuple

from coref.annotation import Annotation
from coref.annotation.scheme import PAPER, Scheme
from coref.cast import Cast
from coref.checks import boundaries, entities, omissions, ties
from coref.checks.base import Check, DocumentIndex, Finding
from coref.document import Document
from coref.editing.commands import NOT_A_MENTION
from coref.text import Span
from coref.translation import gettext_noop

# Where two checks are about the same words, only the first is reported.
_FAULTS = (
    Check(
        "ragged_edge",
        gettext_noop("Postposition or punctuation at an edge"),
        boundaries.ragged_edges,
    ),
    Check("split_title", gettext_noop("Title split from its name"), boundaries.split_titles),
    Check("joined_title", gettext_noop("Title joined to its name"), boundaries.joined_titles),
    Check(
        "pronoun_canonical",
        gettext_noop("Entity named by a pronoun"),
        entities.pronouns_as_canonical,
    ),
    Check("untyped", gettext_noop("Entity with no type"), entities.untyped_entities),
    Check("untied", gettext_noop("Name from the cast"), ties.untied_entities),
    Check(
        entities.ONLY_PRONOUNS,
        gettext_noop("Entity of pronouns alone"),
        entities.entities_of_pronouns,
    ),
)
_OMISSIONS = (
    Check("untagged_name", gettext_noop("Untagged name"), omissions.untagged_names),
    Check("untagged_pronoun", gettext_noop("Untagged pronoun"), omissions.untagged_pronouns),
    Check("untagged_noun", gettext_noop("Untagged actor noun"), omissions.untagged_nouns),
)
CHECKS = (*_FAULTS, *_OMISSIONS)


class Problem(NamedTuple):
    check: Check
    finding: Finding


def refused_spans(annotation: Annotation) -> set[tuple[Span, ...]]:
    """Returns the spans that a person has said are not mentions."""
    names = {NOT_A_MENTION, *(check.name for check in _OMISSIONS)}
    return {dismissal.spans for dismissal in annotation.dismissals if dismissal.check in names}


def problems(document: Document, scheme: Scheme = PAPER, cast: Cast | None = None) -> list[Problem]:
    """Lists the document's problems in reading order, except those that a person has dismissed."""
    index, annotation = DocumentIndex(document, scheme, cast), document.annotation
    found: dict[object, Problem] = {}
    for check in CHECKS:
        dismissed = {d.spans for d in annotation.dismissals if d.check == check.name}
        if check in _OMISSIONS:
            dismissed = refused_spans(annotation)
        for finding in check.find(index):
            if finding.spans not in dismissed:
                found.setdefault(finding.spans, Problem(check, finding))
    return sorted(found.values(), key=lambda problem: problem.finding.spans)

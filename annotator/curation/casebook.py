"""Lists settled disputes that somebody wrote about, as precedents for the team."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.accounts.models import Project, User
from annotator.curation.access import disputes_for
from annotator.curation.models import Comment, Dispute
from coref.text.search import normalized_query


def cases(user: User, project: Project, query: str = "") -> QuerySet[Dispute]:
    """Returns the cases with every word of the query: hard ones first, then the newest.

    Each has every word of the query, however spelled.
    """
    written = Comment.objects.filter(dispute=OuterRef("pk")).exclude(text="")
    found = disputes_for(user).filter(
        Q(hard=True) | Exists(written),
        review__layer__document__project=project,
        state__in=Dispute.SETTLED,
    )
    for word in normalized_query(query).split():
        found = found.filter(normalized__contains=word)
    return found.order_by("-hard", "-pk")

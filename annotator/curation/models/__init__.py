from annotator.curation.models.adjudications import Adjudication, Decision
from annotator.curation.models.disputes import Comment, Dispute, Vote
from annotator.curation.models.gold import Gold, Reopening
from annotator.curation.models.reviews import Review, Step, Verdict

__all__ = [
    "Adjudication",
    "Comment",
    "Decision",
    "Dispute",
    "Gold",
    "Reopening",
    "Review",
    "Step",
    "Verdict",
    "Vote",
]

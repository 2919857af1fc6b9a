"""Works out again what is stored of a project's words, when the data of its language changes.

That is when a pack is added or changed, and when a manager names the language. Texts, their
tokens and all that people made stay as they are.
"""

from typing import Any

from django.db import transaction

from annotator.accounts.models import Project
from annotator.batches import in_batches
from annotator.characters import appearances
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text, matching_forms
from annotator.curation.fixes import make_searchable
from annotator.curation.models import Dispute
from annotator.exploring import outlines
from coref.languages.digests import digest_of


def follow_language(sender: Project, **_: Any) -> None:
    """Does nothing if the project is up to date. If it is cut short, the next start repeats it."""
    digest = digest_of(sender.language)
    if sender.language_digest == digest:
        return
    for document in in_batches(sender.documents.all()):
        with transaction.atomic():
            lock_text(document)
            _follow(document)
    Project.objects.filter(pk=sender.pk).update(language_digest=digest)


def _follow(document: Document) -> None:
    for revision in in_batches(document.revisions.all()):
        forms = matching_forms(revision.text)
        if forms["normalized"] != revision.normalized:
            TextRevision.objects.filter(pk=revision.pk).update(**forms)
    for dispute in in_batches(Dispute.objects.filter(review__layer__document=document)):
        make_searchable(dispute)
    outlines.follow_gold(document, again=True)
    appearances.follow_gold(document, again=True)

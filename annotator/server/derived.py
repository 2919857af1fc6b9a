"""Works out, after migrations or a crash, the stored values that need the product's own code."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from annotator.accounts.models import Project
from annotator.batches import in_batches
from annotator.corpus.models import Document
from annotator.corpus.services import lock_text
from annotator.curation import gold
from annotator.curation.models import Gold
from annotator.layers.models import Snapshot
from annotator.layers.signals import work_changed
from annotator.server import schema
from annotator.server.languages import follow_language


def bring_up_to_date(**_: Any) -> None:
    if not schema.known() - schema.applied():
        catch_up()
        for project in in_batches(Project.objects.all()):
            follow_language(project)


def catch_up() -> None:
    """Takes gold to its document's present text, counts stale tallies, and lists what is in it."""
    behind = Gold.objects.filter(current=True).exclude(
        snapshot__revision=F("snapshot__layer__revision")
    )
    current = Gold.objects.filter(current=True, document=OuterRef("pk"))
    submitted = Snapshot.objects.filter(layer__document=OuterRef("pk"))
    waiting = Document.objects.filter(
        Q(pk__in=behind.values("document"))
        | Q(tally__stale=True)
        | Q(Exists(submitted), tally=None)
        | Q(Exists(current), Q(listing=None) | Q(outline=None))
        | Q(listing__gold__current=False)
        | Q(outline__gold__current=False)
    )
    for document in in_batches(waiting):
        with transaction.atomic():
            lock_text(document)
            gold.follow_layer(document, None)
            work_changed.send(document)

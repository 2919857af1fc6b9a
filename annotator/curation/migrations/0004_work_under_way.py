"""Fits existing reviews and gold to the rules on verifiers, earlier gold and stranded mentions."""

from typing import Any

from django.db import migrations


def fit(apps: Any, schema_editor: Any) -> None:
    golds = apps.get_model("curation", "Gold").objects
    reviews = apps.get_model("curation", "Review").objects
    verifiers = apps.get_model("layers", "Verifier").objects
    stranded = apps.get_model("revising", "StrandedMention").objects
    for pk, document, reviewer, started in list(
        reviews.values_list("pk", "layer__document", "reviewer", "started_at")
    ):
        verifiers.get_or_create(document_id=document, user_id=reviewer)
        earlier = golds.filter(document=document, created_at__lt=started).order_by("pk").last()
        reviews.filter(pk=pk).update(earlier_gold=earlier)
    # Clearing a list was no decision about the gold, which kept its own text then.
    for layer, revision in list(
        golds.filter(current=True).values_list("snapshot__layer", "snapshot__revision")
    ):
        stranded.filter(layer=layer, revision__gt=revision).update(cleared=False)
        stranded.filter(layer=layer, revision__lte=revision).update(cleared=True)


class Migration(migrations.Migration):
    dependencies = [("curation", "0003_disputes_as_data"), ("revising", "0001_initial")]

    operations = [migrations.RunPython(fit)]

"""Works out who could read other people's work, by version 1's rule that every member could."""

from collections import defaultdict
from typing import Any

from django.db import migrations


def mark(apps: Any, schema_editor: Any) -> None:
    model = {name: apps.get_model("layers", name).objects for name in _MODELS}
    roles: dict[int, dict[int, str]] = defaultdict(dict)
    for member in apps.get_model("accounts", "Membership").objects.all():
        roles[member.project_id][member.user_id] = member.role
    documents = apps.get_model("corpus", "Document").objects.exclude(layers=None)
    for document, project in list(documents.values_list("pk", "project")):
        layers = list(model["Layer"].filter(document=document).exclude(kind="practice"))
        snapshots = model["Snapshot"].filter(layer__in=layers).order_by("pk")
        submitted = list(snapshots.values_list("pk", "layer", "layer__owner", "created_at"))
        assigned = dict(
            model["Assignment"].filter(document=document).values_list("user", "created_at")
        )
        imports = model["Operation"].filter(layer__in=layers, origin="import")
        imported = set(imports.values_list("layer", flat=True))
        in_round = model["Round"].filter(document=document).first()
        personal = {layer.owner_id: layer for layer in layers if layer.kind == "personal"}
        for user in roles[project].keys() | personal.keys():
            shown = [at for _, _, owner, at in submitted if owner != user]
            if roles[project].get(user) == "manager":
                shown += [
                    layer.created_at
                    for layer in layers
                    if layer.version and (layer.owner_id != user or layer.kind == "imported")
                ]
            layer = personal.get(user)
            starts = [at for at in (assigned.get(user), layer and layer.created_at) if at]
            if in_round and not (in_round.ended_at and not starts):
                shown = []
            exposed = any(not starts or at < min(starts) for at in shown)
            if layer and layer.pk in imported:  # it was made elsewhere
                exposed = False
            own = [(pk, at) for pk, of, _, at in submitted if layer and of == layer.pk]
            if own and not exposed:
                # After submitting, they could read whatever was there before they submitted again.
                blind = [pk for pk, at in own[1:] if not any(other < at for other in shown)]
                model["Snapshot"].filter(pk__in=[own[0][0], *blind]).update(blind=True)
            if exposed or (own and shown):
                model["Exposure"].create(document_id=document, user_id=user)


_MODELS = ("Assignment", "Exposure", "Layer", "Operation", "Round", "Snapshot")


class Migration(migrations.Migration):
    dependencies = [("layers", "0002_exposure")]

    operations = [migrations.RunPython(mark)]

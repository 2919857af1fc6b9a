from django.apps import AppConfig
from django.db.models.signals import pre_delete, pre_save


class LayersConfig(AppConfig):
    name = "annotator.layers"

    def ready(self) -> None:
        from annotator.accounts.models import Membership
        from annotator.layers.exposure import before_membership_changes

        pre_save.connect(before_membership_changes, sender=Membership)
        pre_delete.connect(before_membership_changes, sender=Membership)

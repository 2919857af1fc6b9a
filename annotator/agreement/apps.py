from typing import Any

from django.apps import AppConfig


class AgreementConfig(AppConfig):
    name = "annotator.agreement"

    def ready(self) -> None:
        from annotator.agreement.tallies import follow_work
        from annotator.layers.signals import work_changed

        def on_change(sender: Any, **_: Any) -> None:
            follow_work(sender)

        work_changed.connect(on_change, weak=False, dispatch_uid="recount")

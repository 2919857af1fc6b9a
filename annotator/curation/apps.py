from typing import Any

from django.apps import AppConfig


class CurationConfig(AppConfig):
    name = "annotator.curation"

    def ready(self) -> None:
        from annotator.corrections.signals import text_corrected
        from annotator.curation import gold

        def on_correction(sender: Any, user: Any, contents: Any, **_: Any) -> None:
            gold.follow_layer(sender, user, contents)

        text_corrected.connect(on_correction, weak=False, dispatch_uid="gold follows")

from typing import Any

from django.apps import AppConfig


class SuggestionsConfig(AppConfig):
    name = "annotator.suggestions"
    label = "assist"  # stored in the names of tables and migrations, and in backups

    def ready(self) -> None:
        from annotator.corrections.signals import text_corrected

        def on_correction(sender: Any, **_: Any) -> None:
            from annotator.suggestions.embeddings import drop_vectors

            drop_vectors(sender)

        text_corrected.connect(on_correction, weak=False, dispatch_uid="vectors are dropped")

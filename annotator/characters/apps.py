from typing import Any

from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "annotator.characters"

    def ready(self) -> None:
        from annotator.characters.appearances import follow_gold
        from annotator.layers.signals import work_changed
        from annotator.locking import afterwards

        def on_change(sender: Any, **_: Any) -> None:
            afterwards(lambda: follow_gold(sender))

        work_changed.connect(on_change, weak=False, dispatch_uid="appearances")

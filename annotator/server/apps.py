from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils import translation

import coref.translation


class ServerConfig(AppConfig):
    name = "annotator.server"

    def ready(self) -> None:
        from annotator.accounts.signals import language_named
        from annotator.server.derived import bring_up_to_date
        from annotator.server.languages import follow_language

        coref.translation.use(translation, translation.get_language)
        language_named.connect(follow_language)
        # The signal is sent for each app that has models, so one of them is named.
        post_migrate.connect(bring_up_to_date, sender=apps.get_app_config("agreement"))

from django.apps import AppConfig


class SuggestionsConfig(AppConfig):
    name = "annotator.suggestions"
    label = "assist"  # stored in the names of tables and migrations, and in backups

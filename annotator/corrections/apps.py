from django.apps import AppConfig


class CorrectionsConfig(AppConfig):
    name = "annotator.corrections"
    label = "revising"  # stored in the names of tables and migrations, and in backups

from django.dispatch import Signal

# Sent with the project, once the naming of its language is committed.
language_named = Signal()

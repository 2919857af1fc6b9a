from django.dispatch import Signal

# The submissions or the gold of the sender, a document whose text is locked, have changed.
# A receiver does its work `locking.afterwards`.
work_changed = Signal()

from django.dispatch import Signal

# The layers of the sender, a document whose text is locked, have followed `user`'s correction.
text_corrected = Signal()

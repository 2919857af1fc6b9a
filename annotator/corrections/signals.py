from django.dispatch import Signal

# The layers of the sender, a document whose text is locked, have followed `user`'s correction.
# `contents` are those of snapshots of some of them, by the layer's id.
text_corrected = Signal()

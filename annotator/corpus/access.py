from django.shortcuts import get_object_or_404

from annotator.accounts.models import User
from annotator.corpus.models import Document


def document_for(user: User, pk: int) -> Document:
    """Returns the document, or raises Http404 if the user is not in its project. Otherwise 404."""
    documents = Document.objects.filter(project__memberships__user=user)
    return get_object_or_404(documents.select_related("project"), pk=pk)

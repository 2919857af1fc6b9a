from datetime import datetime
from typing import TypedDict

from django.urls import path
from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.accounts.audit import trail_for
from annotator.accounts.models import AuditEntry
from annotator.api.base import Endpoint


class EntryData(TypedDict):
    action: str
    subject: str
    created_by: str | None
    created_at: datetime


def _entry(entry: AuditEntry) -> EntryData:
    who = entry.user.username if entry.user else None
    with translation.override(None):
        subject = str(entry).partition(f" {entry.action} ")[2]
    return EntryData(action=entry.action, subject=subject, created_by=who, created_at=entry.at)


class Trail(Endpoint):
    @extend_schema(responses=list[EntryData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the audit trail, newest first.

        `created_by` is null for a command run on the server.
        """
        return self.page(trail_for(self.user, project_for(self.user, pk)), _entry)


routes = [path("projects/<int:pk>/audit/", Trail.as_view())]

"""Django's sessions in the database, read in plain SQL because every save needs one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from annotator.joins import Join

_SESSION = Join("django_session s WHERE s.session_key = %s", s=Session)


class SessionStore(db.SessionStore):  # its name is part of the signature of what is stored
    def load(self) -> dict[str, Any]:
        found = _SESSION.first(self.session_key or "")
        if found and found[0].expire_date > timezone.now():
            return self.decode(found[0].session_data)
        return super().load()

"""Tells the person who waits for a run why it failed."""

import errno

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _


def describe_failure(error: Exception, run: int) -> str:
    """Names the kind of failure. The error's text may hold paths or words, so it is only logged."""
    cause = error.__cause__
    code = str(getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", ""))
    if isinstance(error, MemoryError):
        message = _("The server ran out of memory.")
    elif is_disk_full(error) or code in ("SQLITE_FULL", "53100"):
        message = _("The server’s disk is full.")
    elif code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "40", "55P03")):
        message = _("The database was locked by other work.")
    elif isinstance(error, OperationalError | InterfaceError):
        message = _("The database failed, or could not be reached.")
    else:
        message = _("Something went wrong in Paatra (%(kind)s).") % {"kind": type(error).__name__}
    details = _("The server’s log has the details, under run %(run)d.") % {"run": run}
    return f"{message} {details}"


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)

"""Tells the person who waits for a run why it failed."""

import errno

from django.db import InterfaceError, OperationalError

from coref.messages import Message, joined, message


def describe_failure(error: Exception, run: int) -> Message:
    """Names the kind of failure. The error's text may hold paths or words, so it is only logged."""
    cause = error.__cause__
    code = str(getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", ""))
    if isinstance(error, MemoryError):
        said = message("failure.memory")
    elif is_disk_full(error) or code in ("SQLITE_FULL", "53100"):
        said = message("failure.disk_full")
    elif code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "40", "55P03")):
        said = message("failure.locked")
    elif isinstance(error, OperationalError | InterfaceError):
        said = message("failure.database")
    else:
        said = message("failure.unexpected", kind=type(error).__name__)
    return joined([said, message("failure.in_the_log", run=run)])


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)

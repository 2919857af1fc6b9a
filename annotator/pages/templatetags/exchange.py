"""Lets a person find their large imports and exports again."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.exchange.access import runs_of
from annotator.exchange.models import ExportRun
from coref.formats import FORMATS

register = template.Library()

_SHOWN = 10
_FRESH = timedelta(hours=1)


@register.inclusion_tag("jobs/own.html", takes_context=True)
def imports_and_exports(context: template.Context) -> dict[str, Any]:
    """Lists the user's latest. The list is open while one is under way or has just ended."""
    runs = list(runs_of(context["user"], context["project"])[:_SHOWN])
    lately = timezone.now() - _FRESH
    is_open = any(run.finished_at is None or run.finished_at > lately for run in runs)
    return {"runs": runs, "is_open": is_open}


@register.filter
def export_title(run: ExportRun) -> str:
    if run.scope == ExportRun.Scope.CAST:
        return _("Export of the cast")
    is_gold = run.scope == ExportRun.Scope.GOLD
    title = (
        _("Export of the gold: %(format)s") if is_gold else _("Export of everything: %(format)s")
    )
    return title % {"format": _(FORMATS[run.format].title)}

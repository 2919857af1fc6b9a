"""Shows agreement figures as text, and as marks on a scale of 0 to 100."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from coref.metrics.agreement import MEASURES, Figure, measures
from coref.metrics.counterparts import Spans

register = template.Library()

_TOPICS = {
    "mention": gettext_lazy("mention"),
    "boundary": gettext_lazy("boundary"),
    "link": gettext_lazy("link"),
    "type": gettext_lazy("type"),
    "canonical": gettext_lazy("canonical mention"),
    "members": gettext_lazy("members"),
    "name": gettext_lazy("name"),
    "character": gettext_lazy("character"),
    "attribute": gettext_lazy("attribute"),
    "speech": gettext_lazy("speech"),
    "speaker": gettext_lazy("speaker"),
    "added": gettext_lazy("added"),
    "removed": gettext_lazy("removed"),
    "other": gettext_lazy("other"),
}


@register.filter
def topic_label(topic: str) -> str:
    """Names the topic of a disagreement, or the kind of a change, in the reader's language."""
    return str(_TOPICS[topic])


@register.inclusion_tag("agreement/figure.html")
def figure(name: str, shown: Figure | dict[str, Figure], behind: str = "") -> dict[str, Any]:
    """`behind` is an address that lacks only the figure's name."""
    measure = measures([name])[name]
    one = shown.get(name, Figure(None, measure.undefined)) if isinstance(shown, dict) else shown
    return {
        "name": name,
        "address": behind and behind + name.partition(".")[0],
        "value": None if one.value is None else measure.written(one.value),
        "interval": one.interval and [measure.written(end) for end in one.interval],
        "undefined": one.undefined and _(one.undefined),
    }


@register.inclusion_tag("agreement/bar.html")
def bar(name: str, figures: dict[str, Figure]) -> dict[str, Any]:
    return {"figure": figures[name]}


@register.filter
def measure_title(name: str) -> str:
    short = {
        "mentions": _("Mention F1"),
        "shared_conll": _("CoNLL on shared mentions"),
        "alpha": "α",
    }
    return short.get(name, _(MEASURES[name].title))


@register.filter
def plain_title(name: str) -> str:
    """Names one of the three leading figures by what it means."""
    return {
        "mentions": _("Same words marked"),
        "shared_conll": _("Same links made"),
        "conll": _("Overall"),
    }[name]


@register.simple_tag
def place_url(document: int, spans: Spans) -> str:
    """Gives the address of a document's page, with these words marked and in view."""
    query = {"start": spans[0][0], "end": spans[-1][1]}
    return reverse("document", args=[document], query=query, fragment="place")


@register.filter
def along(share: float) -> str:
    """Gives a share's place on the scale. A coefficient below 0 is drawn at 0."""
    return f"{100 * max(0, share):.1f}"


@register.filter
def heat(shown: Figure) -> str:
    """Gives the CSS class of one of six shades: under 50, and then each ten."""
    return "" if shown.value is None else f"heat-{min(5, max(0, int(shown.value * 10) - 4))}"

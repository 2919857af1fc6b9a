from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from annotator.accounts.access import reviews_in
from annotator.accounts.models import Project, Role, User
from annotator.locations import ASSETS
from annotator.pages.interface_language import catalogue_url
from coref.annotation import Mention
from coref.formats import WRITABLE
from coref.messages.terms import attribute_title, type_title
from coref.suggesters import SUGGESTERS
from coref.text import wording
from coref.text.excerpts import excerpt

register = template.Library()
register.filter(type_title)
register.filter("attribute_title", attribute_title)
register.simple_tag(catalogue_url)


@register.simple_tag
def interface_languages() -> list[tuple[str, str]]:
    """Lists them by their own names. Django's tag would translate those."""
    return list(settings.LANGUAGES)


@register.inclusion_tag("excerpt.html", takes_context=True)
def in_context(context: template.Context, mention: Mention) -> dict[str, Any]:
    """Shows a mention among the whole words around it. Needs `content` and `project`."""
    return {"project": context["project"], "excerpt": excerpt(context["content"], mention.spans)}


@register.simple_tag(takes_context=True)
def words_of(context: template.Context, mention: Mention) -> str:
    return wording(context["content"], mention.spans)


@register.filter(expects_localtime=True)
def when(moment: datetime | None) -> str:
    # Translators: in Django's letters for dates. F is a month's name, and M its abbreviation.
    return date_format(moment, pgettext("date format", "j M Y, H:i T")) if moment else ""


@register.filter
def reviews(user: User, project: Project) -> bool:
    return reviews_in(project, user)


@register.filter
def role_label(role: str) -> str:
    return str(Role(role).label)


@register.filter
def percent(share: float, decimals: int = 0) -> str:
    return f"{100 * share:.{decimals}f}"


@register.filter
def clock(moment: datetime) -> str:
    return date_format(localtime(moment), pgettext("date format", "j M, H:i"))


@register.simple_tag
def preload_modules(folder: str) -> SafeString:
    """Lets the browser ask for all of them at once, and not one level of imports at a time."""
    names = sorted(path.name for path in (ASSETS / "static" / folder).glob("*.js"))
    link = '<link rel="modulepreload" href="{}">'
    return format_html_join("\n", link, ([static(f"{folder}/{name}")] for name in names))


@register.inclusion_tag("download_menu.html")
def download_menu(route: str, pk: int, label: str, note: str = "") -> dict[str, Any]:
    return {"url": reverse(route, args=[pk]), "label": label, "note": note, "formats": WRITABLE}


@register.filter
def marked(example: str) -> SafeString:
    """Turns the brackets around an example's mentions into marks."""
    return SafeString(escape(example).replace("[", "<mark>").replace("]", "</mark>"))


@register.filter
def suggester_title(name: str) -> str:
    """Says in words which suggester a name from provenance stands for."""
    source, _colon, called = name.partition(": ")
    resolver, _comma, number = name.partition(", model ")
    if source == "file":
        return _("The file %(name)s") % {"name": called} if called else _("Uploaded files")
    if source == "llm":
        return _("The language model %(name)s") % {"name": called}
    if number:
        return _("Model %(number)s, with %(name)s") % {"number": number, "name": resolver}
    return f"{_(SUGGESTERS[name].title)} ({name})" if name in SUGGESTERS else name

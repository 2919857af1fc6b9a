from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from annotator.api.errors import no_such_route
from annotator.server.health import healthz

urlpatterns = [
    path("api/v1/", include("annotator.api.urls")),
    path("", include("annotator.pages.urls")),
    path("api/<path:path>", no_such_route),
    path("healthz", healthz),
    path(
        "messages.js",
        login_not_required(require_safe(JavaScriptCatalog.as_view())),
        name="js-catalog",
    ),
]

handler400 = "annotator.server.failures.bad_request"
handler500 = "annotator.server.failures.server_error"

from django.urls import include, path

from annotator.api.errors import no_such_route
from annotator.server.health import healthz

urlpatterns = [
    path("api/v1/", include("annotator.api.urls")),
    path("", include("annotator.pages.urls")),
    path("api/<path:path>", no_such_route),
    path("healthz", healthz),
]

handler400 = "annotator.server.failures.bad_request"
handler500 = "annotator.server.failures.server_error"

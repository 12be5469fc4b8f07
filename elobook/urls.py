from django.urls import include, path

from elobook.serving.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("api/v1/", include("elobook.api.urls")),
    path("admin/", include("elobook.accounts.password_reset")),
    path("admin/", include("elobook.admin.urls")),
    path("", include("elobook.pages.urls")),
]

handler400 = "elobook.api.errors.bad_request"
handler404 = "elobook.api.errors.not_found"
handler500 = "elobook.api.errors.server_error"

from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView
from django.views.i18n import set_language

app_name = "pages"
_frame = TemplateView.as_view(template_name="pages/layout.html")
urlpatterns = [
    path("", _frame, name="home"),
    path("search/", _frame, name="search"),
    path("search/suggestions/", _frame, name="suggestions"),
    path("players/<path:national_id>/", _frame, name="player"),
    path("lists/", _frame, name="lists"),
    path("lists/<slug:rate>/<slug:month>/", _frame, name="list"),
    path("tournaments/", _frame, name="tournaments"),
    path("tournaments/<int:key>/", _frame, name="tournament"),
    path("clubs/", _frame, name="clubs"),
    path("clubs/<int:key>/", _frame, name="club"),
    path("calculator/", _frame, name="calculator"),
    path("rules/", _frame, name="rules"),
    # A token would need a cookie on every public page, and all that this sets is the language.
    path("language/", csrf_exempt(set_language), name="language"),
]

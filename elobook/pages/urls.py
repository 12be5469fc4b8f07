"""The addresses of the public pages."""

from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from elobook.pages import calculator, clubs, comparison, entry_list, home, lists, player, rules, tournaments
from elobook.pages.statistics.page import statistics

app_name = "pages"
urlpatterns = [
    path("", home.home, name="home"),
    path("search/", home.search, name="search"),
    path("search/suggestions/", home.suggestions, name="suggestions"),
    # A player's id may hold slashes, so nothing can follow it in an address.
    path("players/<path:national_id>/", player.overview, name="player"),
    path("history/<path:national_id>/", player.every_list, name="history"),
    path("results/<path:national_id>/", player.every_tournament, name="results"),
    path("games/<path:national_id>/", player.every_game, name="games"),
    path("head-to-head/<path:national_id>/", player.head_to_head, name="head_to_head"),
    path("compare/", comparison.comparison, name="comparison"),
    path("calculations/<slug:rate>/<slug:month>/<path:national_id>/", player.calculation, name="calculation"),
    path("lists/", lists.choose_list, name="lists"),
    path("lists/<slug:rate>/<slug:month>/", lists.rating_list, name="list"),
    path("rankings/<slug:slug>/", lists.ranking, name="ranking"),
    path("tournaments/", tournaments.calendar, name="tournaments"),
    path("tournaments/<int:key>/", tournaments.tournament, name="tournament"),
    path("clubs/", clubs.directory, name="clubs"),
    path("clubs/<int:key>/", clubs.club, name="club"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("entry-list/", entry_list.entry_list, name="entry_list"),
    path("statistics/", statistics, name="statistics"),
    path("rules/", rules.rules, name="rules"),
    # A token would need a cookie on every public page, and all that this sets is the language.
    path("language/", csrf_exempt(set_language), name="language"),
]

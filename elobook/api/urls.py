"""The addresses of the API, under /api/v1/."""

from django.urls import path
from django.views.generic import RedirectView

from elobook.api import calculator, clubs, entry_lists, lists, players, rankings, reports, statistics, tournaments
from elobook.api.schema import browser

app_name = "api"
# A federation's ids may hold a slash, so a player's own address comes after those below it.
_PLAYER = "players/<path:national_id>"
urlpatterns = [
    path("lists/<str:rate>/<str:month>/", lists.ListRows.as_view(), name="list"),
    path("lists/", lists.Catalogue.as_view(), name="lists"),
    path("rankings/", rankings.Rankings.as_view(), name="rankings"),
    path("rankings/<slug:slug>/", rankings.Ranking.as_view(), name="ranking"),
    path("players/", players.Players.as_view(), name="players"),
    path(f"{_PLAYER}/history/", players.History.as_view(), name="history"),
    path(f"{_PLAYER}/rating/", players.RatingOnDate.as_view(), name="rating"),
    path(f"{_PLAYER}/games/", players.Games.as_view(), name="games"),
    path(f"{_PLAYER}/calculations/<str:rate>/<str:month>/", players.Calculation.as_view(), name="calculation"),
    path(f"{_PLAYER}/live/", players.LiveCalculations.as_view(), name="live"),
    path(f"{_PLAYER}/tournaments/", players.Tournaments.as_view(), name="appearances"),
    path(f"{_PLAYER}/range/", statistics.PlayerRange.as_view(), name="range"),
    path(f"{_PLAYER}/ranks/", rankings.PlayerRanks.as_view(), name="ranks"),
    path(f"{_PLAYER}/results/", players.ByColour.as_view(), name="results"),
    path(f"{_PLAYER}/head-to-head/", players.HeadToHead.as_view(), name="head_to_head"),
    path(f"{_PLAYER}/", players.Profile.as_view(), name="player"),
    path("tournaments/", tournaments.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<int:key>/", tournaments.Tournament.as_view(), name="tournament"),
    path("clubs/", clubs.Clubs.as_view(), name="clubs"),
    path("clubs/<int:key>/", clubs.Club.as_view(), name="club"),
    path("clubs/<int:key>/players/", clubs.Roster.as_view(), name="roster"),
    path("clubs/<int:key>/embed/", clubs.EmbeddedRoster.as_view(), name="embed"),
    path("statistics/", statistics.Statistics.as_view(), name="statistics"),
    path("forecasts/", statistics.Forecasts.as_view(), name="forecasts"),
    path("changes/", lists.Changes.as_view(), name="changes"),
    path("overview/", lists.Overview.as_view(), name="overview"),
    path("calculator/", calculator.Calculator.as_view(), name="calculator"),
    path("entry-lists/", entry_lists.EntryLists.as_view(), name="entry_lists"),
    path("reports/", reports.Reports.as_view(), name="reports"),
    path("reports/<int:key>/", reports.ReportStatus.as_view(), name="report"),
    path("schema/", browser.schema, name="schema"),
    path("docs/", browser.docs, name="docs"),
    path("", RedirectView.as_view(pattern_name="api:docs")),
]

"""The admin's addresses. `staff` lets arbiters in too, and such a view must keep each to their own records."""

from django.urls import path

import elobook.accounts.admin  # noqa: F401  (registers the accounts)
from elobook.admin import federation, home, picker, publishing, rankings, tokens
from elobook.admin.audit import log as audit_log
from elobook.admin.house_rules import page as house_rules
from elobook.admin.house_rules.trial import trial_season
from elobook.admin.imports import abroad, archive, fide, lists, steps
from elobook.admin.misrated import misrated
from elobook.admin.players import clubs, licences, merges, opening_ratings, players, privacy
from elobook.admin.reports import approval as report_approval
from elobook.admin.reports import doubles, review, upload
from elobook.admin.reports import overview as report_overview
from elobook.admin.screens import officers, site, staff
from elobook.admin.tournaments import approval, details, entries, games, matches, organisers, overview, rounds, trf
from elobook.admin.what_if import page as what_if

TOURNAMENTS = [
    path("tournaments/<int:key>/submit/", staff(approval.submit), name="submit"),
    path("tournaments/<int:key>/approve/", officers(approval.approve), name="approve"),
    path("tournaments/<int:key>/send-back/", officers(approval.send_back), name="send_back"),
    path("tournaments/<int:key>/withdraw/", officers(approval.withdraw), name="withdraw"),
    path("tournaments/<int:key>/reinstate/", officers(approval.reinstate), name="reinstate"),
    path("tournaments/<int:key>/delete/", staff(approval.delete), name="delete_tournament"),
    path("tournaments/new/", staff(details.details), name="new_tournament"),
    path("tournaments/<int:key>/details/", staff(details.details), name="tournament_details"),
    path("tournaments/<int:key>/players/", staff(entries.players), name="tournament_player"),
    path("entries/<int:key>/", staff(entries.change_entry), name="entry"),
    path("tournaments/<int:key>/round-robin/", staff(entries.round_robin), name="round_robin"),
    path("games/<int:key>/", staff(games.game_page), name="game"),
    path("tournaments/", staff(overview.every_tournament), name="tournaments"),
    path("tournaments/<int:key>/", staff(overview.overview), name="tournament"),
    path("tournaments/<int:key>/trf/", staff(trf.download_trf), name="tournament_trf"),
    path("tournaments/<int:key>/for-fide/", staff(trf.for_fide), name="tournament_for_fide"),
    path("organisers/", officers(organisers.organisers), name="organisers"),
    path("tournaments/<int:key>/rounds/<int:number>/", staff(rounds.round_page), name="round"),
    path("tournaments/<int:key>/rounds/<int:number>/match/", staff(matches.match_page), name="match"),
]
REPORTS = [
    path("reports/<int:key>/approve/", officers(report_approval.approve), name="approve_report"),
    path("reports/<int:key>/send-back/", officers(report_approval.send_back), name="send_report_back"),
    path("reports/", staff(report_overview.reports), name="reports"),
    path("doubles/", officers(doubles.doubles), name="doubles"),
    path("reports/<int:key>/", staff(review.report), name="report"),
    path("reports/upload/", staff(upload.upload_report), name="upload_report"),
    path("reports/<int:key>/again/", staff(upload.upload_again), name="upload_again"),
    path("reports/replacing/<int:key>/", officers(upload.replace_tournament), name="replace_tournament"),
    path("reports/<int:key>/files/<int:file>/", staff(upload.report_file), name="report_file"),
]
PLAYERS = [
    path("clubs/", officers(clubs.clubs), name="clubs"),
    path("clubs/new/", officers(clubs.club), name="new_club"),
    path("clubs/<int:key>/", officers(clubs.club), name="club"),
    path("clubs/<int:key>/delete/", officers(clubs.remove_club), name="delete_club"),
    path("players/<int:key>/move/", officers(clubs.move), name="move_player"),
    path("players/<int:key>/memberships/new/", officers(clubs.membership), name="new_membership"),
    path("players/<int:key>/memberships/<int:part>/", officers(clubs.membership), name="membership"),
    path(
        "players/<int:key>/memberships/<int:part>/delete/", officers(clubs.remove_membership), name="delete_membership"
    ),
    path("duplicates/", officers(merges.duplicates), name="duplicates"),
    path("duplicates/merge/", officers(merges.merge_two), name="merge"),
    path("players/<int:key>/unmerge/", officers(merges.undo_merge), name="unmerge"),
    path("players/<int:key>/opening-ratings/new/", officers(opening_ratings.opening), name="new_opening"),
    path("players/<int:key>/opening-ratings/<int:part>/", officers(opening_ratings.opening), name="opening"),
    path(
        "players/<int:key>/opening-ratings/<int:part>/delete/",
        officers(opening_ratings.remove_opening),
        name="delete_opening",
    ),
    path("players/", officers(players.players), name="players"),
    path("players/new/", officers(players.new_player), name="new_player"),
    path("players/<int:key>/", officers(players.player), name="player"),
    path("players/<int:key>/delete/", officers(players.delete), name="delete_player"),
    path("players/<int:key>/withhold/", officers(privacy.set_withheld), name="withhold_player"),
    path("players/<int:key>/export/", officers(privacy.export), name="export_player"),
    path("players/<int:key>/erase/", officers(privacy.erase_person), name="erase_player"),
]
LICENCES = [
    route
    for kind in licences.KINDS
    for route in (
        path(f"players/<int:key>/{kind}s/new/", officers(licences.change), {"kind": kind}, f"new_{kind}"),
        path(f"players/<int:key>/{kind}s/<int:part>/", officers(licences.change), {"kind": kind}, kind),
        path(
            f"players/<int:key>/{kind}s/<int:part>/delete/", officers(licences.remove), {"kind": kind}, f"delete_{kind}"
        ),
    )
]
RANKINGS = [
    path("rankings/", officers(rankings.rankings), name="rankings"),
    path("rankings/new/", officers(rankings.ranking), name="new_ranking"),
    path("rankings/<int:key>/", officers(rankings.ranking), name="ranking"),
    path("rankings/<int:key>/delete/", officers(rankings.remove), name="delete_ranking"),
]
IMPORTS = [
    path("moving-in/federation/", officers(federation.federation), name="federation"),
    path("games-abroad/", officers(abroad.games_abroad), name="games_abroad"),
    path("moving-in/archive/", officers(archive.archive), name="archive"),
    path("moving-in/archive/<int:month>/<slug:rate>/remove/", officers(archive.remove), name="remove_archived"),
    path("moving-in/fide/", officers(fide.import_fide), name="import_fide"),
    path("moving-in/house-rules/", officers(house_rules.house_rules), name="house_rules"),
    path("moving-in/house-rules/example/", officers(house_rules.example), name="house_rules_example"),
    path("moving-in/house-rules/trial/", officers(trial_season), name="trial_season"),
    path("moving-in/house-rules/<int:key>/", officers(house_rules.house_rules), name="change_house_rules"),
    path("moving-in/members/", officers(lists.import_members), name="import_members"),
    path("moving-in/opening-ratings/", officers(lists.import_openings), name="import_openings"),
    path("moving-in/past-list/", officers(lists.import_past_list), name="import_past_list"),
    path("moving-in/", officers(steps.moving_in), name="moving_in"),
    path(
        "moving-in/opening-ratings/<int:month>/<slug:rate>/remove/",
        officers(steps.take_back_openings),
        name="remove_openings",
    ),
]
OTHERS = [
    path("", site.admin_view(home.home), name="index"),
    path("find-players/", staff(picker.find_players), name="find_players"),
    path("publish/", officers(publishing.publish_page), name="publish"),
    path("tokens/", staff(tokens.tokens), name="tokens"),
    path("tokens/<int:key>/revoke/", staff(tokens.revoke), name="revoke_token"),
    path("underrated/", officers(misrated), name="misrated"),
    path("what-if/", officers(what_if.what_if), name="what_if"),
    path("audit/", officers(audit_log.whole_log), name="audit"),
    path("audit/<slug:kind>/<int:key>/", officers(audit_log.history), name="history"),
    path("<slug:app>/<slug:kind>/<int:key>/history/", officers(audit_log.stock_history), name="stock_history"),
]

app_name = "admin"
urlpatterns = [*TOURNAMENTS, *REPORTS, *PLAYERS, *LICENCES, *RANKINGS, *IMPORTS, *OTHERS, *site.get_urls()]

"""The rows that an officer is asked about, each beside the players it may be."""

from typing import NamedTuple

from django.utils import timezone

from elobook.formats.reports.report import ReportedPlayer
from elobook.operations.reports.adopted_ratings import StartLists
from elobook.operations.reports.plan import Plan
from elobook.operations.reports.uploads.review import spell_seat
from elobook.operations.reports.values import Choice, Section
from ledger.models import Position
from players.clubs import main_clubs
from players.models import Club, Player

# The rest come as these are settled.
MOST_QUESTIONS = 100


class Candidate(NamedTuple):
    player: Player
    club: Club | None
    rating: int | None


class Question(NamedTuple):
    seat: str
    section: Section
    reported: ReportedPlayer
    reason: str
    choice: Choice | None
    candidates: list[Candidate]


def questions(plan: Plan, also: str) -> list[Question]:
    """`also` is a seat that the officer wants to settle, although the matcher has no doubt of it."""
    rows = sorted(plan.identities.questions, key=lambda row: row.choice is not None)[:MOST_QUESTIONS]
    asked = {row.seat: (row.match.reason, row.choice, (*row.match.candidates, row.match.player)) for row in rows}
    for section in plan.sections if also else ():
        for seat in ((section.number, position) for position in range(len(section.keys))):
            if spell_seat(seat) == also:
                asked.setdefault(seat, ("", None, ()))
    keys = {
        (number, position): [key for key in dict.fromkeys((*others, plan.sections[number].keys[position])) if key]
        for (number, position), (_reason, _choice, others) in asked.items()
    }
    players = {one.pk: one for one in Player.objects.filter(pk__among={key for own in keys.values() for key in own})}
    clubs, start_lists = main_clubs(players, timezone.localdate()), StartLists(Position.read())
    rates = {section.tournament.rate for section in plan.sections}
    ratings = {rate: start_lists.ratings(players, rate) for rate in rates}
    found = []
    for seat, (reason, choice, _others) in sorted(asked.items()):
        section = plan.sections[seat[0]]
        candidates = [
            Candidate(players[key], clubs.get(key), ratings[section.tournament.rate].get(key))
            for key in keys[seat]
            if key in players and not players[key].is_erased
        ]
        found.append(Question(spell_seat(seat), section, section.reported.players[seat[1]], reason, choice, candidates))
    return found

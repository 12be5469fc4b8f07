"""A made-up federation, built through the registry's own operations."""

import datetime
from random import Random

from django.contrib.auth.models import User
from django.utils import timezone

from elobook.demo.federation import run_the_federation
from elobook.demo.members import member_list
from elobook.demo.people import LISTS, make_people
from elobook.demo.recent import correct_a_result, run_a_tournament, submit_a_tournament
from elobook.demo.seasons import Calendar
from elobook.formats.reports.report import Report
from elobook.operations.lists.run import ListOptions, import_list
from elobook.operations.privacy.withhold import withhold
from elobook.operations.reports.run import NamedReport, Options, import_report
from ledger.audit import Actor
from ledger.models import Door
from players.models import Player
from players.register import Details, register
from ratings.publish import publish
from ratings.rules.months import month_of
from tournaments.rates import Rate

SEED = 64
OFFICER = Actor("officer", Door.COMMAND, is_officer=True)


def fill_demo() -> None:
    """Fill an empty registry. The accounts `officer` and `arbiter` exist, and the caller holds the transaction."""
    chance, today = Random(SEED), timezone.localdate()
    opening = month_of(today) - LISTS
    calendar = Calendar(chance, make_people(chance, opening), today)

    import_list(member_list(chance, calendar.people, opening), ListOptions(month=opening), OFFICER)
    guest = calendar.guest
    register([Details(guest.name, guest.id, guest.sex, guest.birth_year, federation="FAR", is_guest=True)], OFFICER)
    _withhold_a_juniors_name(today)
    report = NamedReport("demo", Report(list(calendar.finished())))
    import_report([report], OFFICER, Options(adopt_guests_ratings=True))
    publish(month_of(today), OFFICER)

    run_the_federation(Random(SEED), calendar.people, opening, OFFICER)
    correct_a_result(month_of(today) - 2, OFFICER)
    arbiter = User.objects.get(username="arbiter")
    submit_a_tournament(calendar, arbiter)
    run_a_tournament(calendar, arbiter)


def _withhold_a_juniors_name(today: datetime.date) -> None:
    junior = Player.objects.filter(birth_year__gte=today.year - 17, opening_ratings__rate=Rate.STANDARD).earliest("pk")
    withhold(junior, OFFICER)

"""Who each row of an import is: a registered player, a newcomer, or a question for an officer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from elobook.operations.reports.guests import settle_guests
from elobook.operations.reports.newcomers import Newcomers, ReportRow
from elobook.operations.reports.values import Choice, Options, Seat, Section
from players.matching.answers import SKIP, Answers
from players.matching.evidence import RatingsOf
from players.matching.match import match_people
from players.matching.values import Doubt, Match, Person
from players.models import Player
from tournaments.findings import gettext_noop

_said = attrgetter(
    *("name", "name_may_be_id", "national_id", "fide_id", "sex", "federation"),
    *("birth_year", "birth_date", "national_rating", "rating", "team"),
)
# Unsettled rows are numbered down from here, clear of the newcomers.
FIRST_UNSETTLED = -(2**27)


@dataclass(slots=True)
class Identities:
    newcomers: Newcomers
    # The rows that the matcher would not settle, and those on which an officer has overruled it.
    questions: list[ReportRow] = field(default_factory=list)
    # The rows whose games an officer wants left out.
    skipped: list[ReportRow] = field(default_factory=list)
    has_national_ids_as_fide: bool = False
    has_ids_as_names: bool = False

    @property
    def unsettled(self) -> list[ReportRow]:
        return [row for row in self.questions if row.choice is None]


def identify(sections: Sequence[Section], options: Options, ratings_of: RatingsOf) -> Identities:
    """Set each section's `keys`. A person who is written the same way in many tournaments is matched once."""
    identities = _seat(sections, options, ratings_of)
    while identities.skipped:
        for section in sections:
            _leave_out(section, {row.position for row in identities.skipped if row.section is section})
        identities = _seat(sections, options, ratings_of)
    identities.newcomers.settle_ids(is_told=options.ids is not None)
    settle_guests(identities.newcomers, sections)
    identities.has_national_ids_as_fide |= identities.newcomers.has_national_ids_as_fide
    return identities


def _seat(sections: Sequence[Section], options: Options, ratings_of: RatingsOf) -> Identities:
    people, seats, casts = _distinct_people(sections)
    matches = match_people(people, ids=options.ids, ratings_of=ratings_of)
    choices, answers = _current(options), Answers(options.answers)
    identities = Identities(Newcomers())
    keys = [match.player or 0 for match in matches]
    for at, (person, seat, match) in enumerate(zip(people, seats, matches, strict=True)):
        if match.player:
            identities.has_national_ids_as_fide |= bool(person.fide_id) and person.fide_id == match.national_id
            identities.has_ids_as_names |= person.name == match.national_id
        elif not match.doubt:
            row = ReportRow(sections[seat[0]], seat[1], person, match, choices.get(seat))
            keys[at] = _key_for(row, identities, None if options.create_players else answers)
    chosen = defaultdict(set)
    for number, position in choices:
        chosen[number].add(position)
    for section, cast in zip(sections, casts, strict=True):
        section.keys = [keys[at] for at in cast]
        if 0 in section.keys or len(set(section.keys)) < len(cast) or section.number in chosen:
            joined = _written_two_ways(section, [matches[at] for at in cast])
            for position, key in joined.items():
                section.keys[position] = keys[cast[position]] = key
                matches[cast[position]] = matches[cast[position]]._replace(player=key, doubt=None)
            times = Counter(key for position, key in enumerate(section.keys) if position not in joined)
            for position, at in enumerate(cast):
                seat, match = (section.number, position), matches[at]
                # What is chosen for an unknown person's first row holds for all of them.
                is_done = match.is_unknown and seat == seats[at] and seat in choices
                if keys[at] and times[keys[at]] > 1 and not is_done:
                    candidates = (keys[at],) if keys[at] > 0 else ()
                    match = match._replace(player=None, doubt=Doubt.TWICE, candidates=candidates)
                # A namesake is asked about in each tournament, since each may have another.
                if match.doubt or (seat in choices and not is_done):
                    row = ReportRow(section, position, people[at], match, choices.get(seat))
                    section.keys[position] = _key_for(row, identities, answers)
    return identities


def _written_two_ways(section: Section, matches: Sequence[Match]) -> dict[int, int]:
    """The player's key for each position, where a sheet gives them by id in some rows and surely by name in others.

    A new namesake has no id, and is written by name too. So the rounds must show that the two never sit at once.
    """
    players, games = section.reported.players, section.reported.games
    positions = defaultdict(list)
    for at, match in enumerate(matches):
        for key in match.candidates if match.doubt == Doubt.TWICE else filter(None, [match.player]):
            positions[key].append(at)
    pairs = {
        key: both
        for key, both in positions.items()
        if len(both) == 2
        and all(players[at].name_may_be_id for at in both)
        and any(players[at].name in (matches[at].national_id, str(matches[at].fide_id)) for at in both)
    }
    if not pairs:
        return {}
    rounds: dict[int | None, set[int | None]] = defaultdict(set)
    for game in games:
        rounds[game.white].add(game.round)
        rounds[game.black].add(game.round)
    return {
        at: key
        for key, (one, other) in pairs.items()
        if None not in rounds[one] | rounds[other] and rounds[one].isdisjoint(rounds[other])
        for at in (one, other)
    }


def _key_for(row: ReportRow, identities: Identities, answers: Answers | None) -> int:
    if answers and row.choice is None:
        answer = answers.to(row.section.file, row.reported.line, row.person.name, row.match.candidates)
        if answer == SKIP:
            identities.skipped.append(row)
        else:
            row.choice = answer
    if row.match.doubt or isinstance(row.choice, int) or row.match.player:
        identities.questions.append(row)
    if isinstance(row.choice, int):
        return row.choice
    if row.match.doubt and row.choice is None:
        row.section.unsettled.add(key := FIRST_UNSETTLED - len(identities.questions))
        return key
    return identities.newcomers.add(row)


def _leave_out(section: Section, positions: set[int]) -> None:
    players, games = section.reported.players, section.reported.games
    for at in sorted(positions):
        template = gettext_noop("%(name)s is left out, as answered. Games left out with them: %(count)s.")
        count = sum(game.black is not None and at in (game.white, game.black) for game in games)
        section.findings.warn(players[at].line, template, name=players[at].name, count=count)
    moved = {old: new for new, old in enumerate(at for at in range(len(players)) if at not in positions)}
    games = [
        game._replace(white=moved[game.white], black=None if game.black is None else moved[game.black])
        for game in games
        if positions.isdisjoint((game.white, game.black))
    ]
    section.reported = replace(section.reported, players=[players[at] for at in moved], games=games)
    section.unsettled.clear()


def _distinct_people(sections: Sequence[Section]) -> tuple[list[Person], list[Seat], list[list[int]]]:
    """The people, the first seat of each, and for each section its players' positions among the people."""
    people: list[Person] = []
    seats: list[Seat] = []
    positions: dict[object, int] = {}
    casts = []
    for section in sections:
        rows = [*map(_said, section.reported.players)]
        if len(set(rows)) < len(rows):  # rows of one crosstable that read the same are different people
            times = Counter(rows)
            rows = [(*row, section.number, at) if times[row] > 1 else row for at, row in enumerate(rows)]
        cast, place = [], (section.number, section.reported.start)
        for position, row in enumerate(rows):
            if (at := positions.get(row)) is None:
                at = positions[row] = len(people)
                people.append(Person._make((*row[:8], row[8] or row[9], row[10], *place)))
                seats.append((section.number, position))
            cast.append(at)
        casts.append(cast)
    return people, seats, casts


def _current(options: Options) -> dict[Seat, Choice]:
    """A chosen player may have been merged or erased since."""
    picked = Player.objects.filter(pk__among={key for key in options.choices.values() if isinstance(key, int)})
    now: dict[Choice, Choice] = {"member": "member", "guest": "guest"}
    now |= {key: kept or key for key, kept in picked.filter(is_erased=False).values_list("pk", "merged_into")}
    return {seat: now[choice] for seat, choice in options.choices.items() if choice in now}

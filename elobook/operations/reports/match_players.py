"""Who each row of an import is: a registered player, a newcomer, or a question for an officer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from elobook.operations.reports.guests import settle_guests
from elobook.operations.reports.newcomers import Newcomers, Row
from elobook.operations.reports.two_ways import written_two_ways
from elobook.operations.reports.values import Choice, Options, Seat, Section
from players.matching.evidence import RatingsOf
from players.matching.match import Doubt, match_people
from players.matching.values import Person
from players.models import Player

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
    questions: list[Row] = field(default_factory=list)
    has_national_ids_as_fide: bool = False
    has_ids_as_names: bool = False

    @property
    def unsettled(self) -> list[Row]:
        return [row for row in self.questions if row.choice is None]


def identify(sections: Sequence[Section], options: Options, ratings_of: RatingsOf) -> Identities:
    """Set each section's `keys`. A person who is written the same way in many tournaments is matched once."""
    people, seats, casts = _distinct_people(sections)
    matches = match_people(people, ids=options.ids, ratings_of=ratings_of)
    choices = _current(options)
    identities = Identities(Newcomers())
    keys = [match.player or 0 for match in matches]
    for at, (person, seat, match) in enumerate(zip(people, seats, matches, strict=True)):
        if match.player:
            identities.has_national_ids_as_fide |= bool(person.fide_id) and person.fide_id == match.national_id
            identities.has_ids_as_names |= person.name == match.national_id
        elif not match.doubt:
            row = Row(sections[seat[0]], seat[1], person, match, choices.get(seat))
            keys[at] = _key_for(row, identities)
    chosen = defaultdict(set)
    for number, position in choices:
        chosen[number].add(position)
    for section, cast in zip(sections, casts, strict=True):
        section.keys = [keys[at] for at in cast]
        if 0 in section.keys or len(set(section.keys)) < len(cast) or section.number in chosen:
            joined = written_two_ways(section, [matches[at] for at in cast])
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
                    row = Row(section, position, people[at], match, choices.get(seat))
                    section.keys[position] = _key_for(row, identities)
    identities.newcomers.settle_ids(is_told=options.ids is not None)
    settle_guests(identities.newcomers, sections)
    identities.has_national_ids_as_fide |= identities.newcomers.has_national_ids_as_fide
    return identities


def _key_for(row: Row, identities: Identities) -> int:
    if row.match.doubt or isinstance(row.choice, int) or row.match.player:
        identities.questions.append(row)
    if isinstance(row.choice, int):
        return row.choice
    if row.match.doubt and row.choice is None:
        row.section.unsettled.add(key := FIRST_UNSETTLED - len(identities.questions))
        return key
    return identities.newcomers.add(row)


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

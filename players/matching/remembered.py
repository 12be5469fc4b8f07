"""Remembering whom an officer picked for a report's row."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b

from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows, reserve_keys
from ledger.writing import writing
from players.ids import stated_id
from players.matching.values import Person
from players.models import Player, RememberedChoice
from players.names.words import LONGEST_NAME, in_any_turn, words_of


def remember_choices(choices: Iterable[tuple[Person, int]], by: Actor) -> None:
    """Call it after registering the report's new players. An earlier, different pick is kept: it shows a doubt."""
    picks = {(_description(person), key): _spelling(person) for person, key in choices}
    if not picks:
        return
    with writing():
        stored = RememberedChoice.objects.filter(description__among={description for description, _ in picks})
        again = [key for key, *pick in stored.values_list("pk", "description", "player_id") if tuple(pick) in picks]
        RememberedChoice.objects.filter(pk__among=again).delete()
        newest = Player.highest_key()
        keys = reserve_keys(RememberedChoice, len(picks))
        rows = [(key, *pick, newest, picks[pick]) for key, pick in zip(keys, sorted(picks), strict=True)]
        insert_rows(RememberedChoice, ("id", "description", "player_id", "newest_player", "name"), rows)
        audit.log(by, "choose", RememberedChoice, [Change(row[0], None, {"player_id": row[2]}, row[2]) for row in rows])


def recall(people: Sequence[Person]) -> list[dict[int, int]]:
    """For each person, the players picked, the latest first, each with the newest player of that time."""
    if not RememberedChoice.objects.exists():  # describing a whole history's people takes seconds
        return [{} for _person in people]
    descriptions = [*map(_description, people)]
    stored = RememberedChoice.objects.filter(description__among=set(descriptions)).order_by("-pk")
    picks: dict[str, dict[int, int]] = defaultdict(dict)
    for description, key, merged_into, newest in stored.values_list(
        "description", "player_id", "player__merged_into", "newest_player"
    ):
        picks[description].setdefault(merged_into or key, newest)
    return [picks.get(description, {}) for description in descriptions]


def _spelling(person: Person) -> str:
    is_id = person.name_may_be_id and any(map(str.isdigit, person.name))
    return "" if is_id else person.name[:LONGEST_NAME]


def _description(person: Person) -> str:
    name, club = in_any_turn(person.name), sorted(word.plain for word in words_of(person.club))
    ids = stated_id(person.national_id), stated_id(person.fide_id)
    said = (name or person.name, club, ids, str(person.birth_date or person.birth_year), person.sex, person.federation)
    return blake2b(ascii(said).encode(), digest_size=16).hexdigest()

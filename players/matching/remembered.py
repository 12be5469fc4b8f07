"""Remembering whom an officer picked for a row, and under which clubs past lists had each player."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b

from ledger import audit
from ledger.audit import Actor, Change
from ledger.writing import writing
from players.ids import stated_id
from players.matching.values import Person
from players.models import Player, RememberedChoice
from players.names.words import LONGEST_NAME, in_any_turn, words_of

_CLUB = "club:"


def remember_choices(choices: Iterable[tuple[Person, int]], by: Actor) -> None:
    """Call it after registering the report's new players. An earlier, different pick is kept: it shows a doubt."""
    picks = {(_description(person), key): _spelling(person) for person, key in choices}
    if not picks:
        return
    with writing():
        stored = RememberedChoice.objects.filter(description__among={description for description, _ in picks})
        again = [key for key, *pick in stored.values_list("pk", "description", "player_id") if tuple(pick) in picks]
        RememberedChoice.objects.filter(pk__among=again).delete()
        changes = [Change(row.pk, None, {"player_id": row.player_id}, row.player_id) for row in _store(picks)]
        audit.log(by, "choose", RememberedChoice, changes)


def remember_clubs(listed: Collection[tuple[int, str]]) -> None:
    """Each is a player, and the club that a past list gave. Such a list makes no clubs or memberships."""
    marks = {(club_mark(club), key) for key, club in listed}
    known = {(mark, key) for key, held in recall_clubs([key for key, _club in listed]).items() for mark in held}
    _store(dict.fromkeys(marks - known, ""))


def recall_clubs(keys: Collection[int]) -> dict[int, set[str]]:
    """For each player, the `club_mark` of every club under which a past list had them."""
    stored = RememberedChoice.objects.filter(player__pk__among=keys, description__startswith=_CLUB)
    marks = defaultdict(set)
    for key, mark in stored.values_list("player_id", "description"):
        marks[key].add(mark)
    return dict(marks)


def club_mark(club: str) -> str:
    return _CLUB + _digest(_plain_words(club))[len(_CLUB) :]


def _store(picks: dict[tuple[str, int], str]) -> list[RememberedChoice]:
    newest = Player.highest_key()
    return RememberedChoice.objects.bulk_create(
        RememberedChoice(description=description, player_id=key, newest_player=newest, name=name)
        for (description, key), name in sorted(picks.items())
    )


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
    ids = stated_id(person.national_id), stated_id(person.fide_id)
    if any(ids):  # the pick then holds whichever team the player turns up in
        person = person._replace(club="", sex="", federation="")
    name, born = in_any_turn(person.name) or person.name, str(person.birth_date or person.birth_year)
    return _digest((name, _plain_words(person.club), ids, born, person.sex, person.federation))


def _plain_words(club: str) -> list[str]:
    return sorted(word.plain for word in words_of(club))


def _digest(said: object) -> str:
    return blake2b(ascii(said).encode(), digest_size=16).hexdigest()

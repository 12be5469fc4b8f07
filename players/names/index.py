"""Keeping and reading the name index. Merged and erased records are not in it."""

from collections.abc import Collection, Iterable

from ledger.database import insert_rows
from ledger.prefixes import NO_LIMIT, starting_with
from players.models import FormerName, NameKey, Player
from players.names.words import index_keys


def index_names(names: Iterable[tuple[int, str]]) -> None:
    rows = {(key, player) for player, name in names for key in index_keys(name)}
    insert_rows(NameKey, ("key", "player_id"), sorted(rows))


def reindex(players: Collection[int]) -> None:
    NameKey.objects.filter(player__pk__among=players).delete()
    living = Player.objects.filter(pk__among=players, is_erased=False, merged_into=None)
    present = living.values_list("pk", "name")
    former = FormerName.objects.filter(player__in=living).values_list("player_id", "name")
    index_names([*present, *former])


def look_up(prefixes: Iterable[str], each: int = NO_LIMIT) -> list[tuple[str, str, int]]:
    """Prefix, index key and player, in one query."""
    return starting_with(NameKey, "key", "player_id", prefixes, each)

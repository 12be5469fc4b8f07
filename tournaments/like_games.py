"""Whether two tournaments hold the same games. Reports, typed tournaments and the officer's search all ask here.

Two games match if their players and result agree. Like games within one tournament are separate games.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from tournaments.games import Pairing
from tournaments.models import Game, Status, Tournament
from tournaments.results import Result

# Fewer games in common than this may well be chance: in a real club, 58% of rematches repeat their result.
FEWEST_GAMES = 3
# A game is compared with so many like ones, the nearest in time. Only two who meet daily have more.
MOST_LIKE_GAMES = 200


@dataclass(eq=False, slots=True)
class Results:
    """A tournament's games that have a result and are to be compared, and how many it has in all."""

    tournament: Tournament
    rate: int
    games: list[Pairing]
    size: int


class Overlap(NamedTuple):
    one: Results
    other: Results
    # Those of `one`'s that `other` has too.
    games: list[Pairing]
    # Nine tenths of the smaller one's games agree in players, colours, round and result.
    is_copy: bool
    # They have one rate of play, and a day in common.
    is_simultaneous: bool

    @property
    def is_double(self) -> bool:
        smaller = min(self.one.size, self.other.size)
        return self.is_copy or (self.is_simultaneous and is_most(len(self.games), smaller))


def is_most(games: int, of: int) -> bool:
    return games >= FEWEST_GAMES and games * 2 > of


def is_nine_tenths(games: int, of: int) -> bool:
    return games * 10 >= of * 9


def find_overlaps(new: Sequence[Results], stored: Sequence[Results] = ()) -> Iterator[Overlap]:
    """Each of `new` beside all `stored`, and beside those before it in `new`."""
    places = {results: place for place, results in enumerate(new)}
    holders: dict[Hashable, list[Results]] = defaultdict(list)
    for results in sorted([*stored, *new], key=lambda one: one.tournament.start):
        likenesses = {game.likeness for game in results.games}
        shared: Counter[Results] = Counter()
        for likeness in likenesses:
            if earlier := holders[likeness]:
                shared.update(earlier[-MOST_LIKE_GAMES:])
            earlier.append(results)
        repeats = len(results.games) - len(likenesses)
        for rival, count in shared.items():
            one, other = (results, rival) if places.get(results, -1) > places.get(rival, -1) else (rival, results)
            if one in places and (overlap := _overlap(one, other, at_most=count + repeats)):
                yield overlap


def _overlap(one: Results, other: Results, at_most: int) -> Overlap | None:
    first, second, smaller = one.tournament, other.tournament, min(one.size, other.size)
    is_simultaneous = one.rate == other.rate and first.start <= second.end and second.start <= first.end
    copied = []
    if is_nine_tenths(at_most, smaller):
        copied = like_games(one.games, other.games, lambda game: (game.round, game.white, game.black, game.result))
    is_copy = len(copied) >= FEWEST_GAMES and is_nine_tenths(len(copied), smaller)
    # Too few to tell by, but under one title they are worth a word.
    is_namesake = len(copied) == smaller and (first.name, first.start) == (second.name, second.start)
    if is_simultaneous:
        return Overlap(one, other, like_games(one.games, other.games), is_copy, is_simultaneous)
    return Overlap(one, other, copied, is_copy, is_simultaneous) if is_copy or is_namesake else None


def like_games(
    games: Iterable[Pairing],
    others: Iterable[Pairing],
    mark: Callable[[Pairing], Hashable] = lambda game: game.likeness,
) -> list[Pairing]:
    """Those of `games` that `others` have too. Each of the others accounts for one."""
    unused, found = Counter(map(mark, others)), []
    for game in games:
        if unused[own := mark(game)]:
            unused[own] -= 1
            found.append(game)
    return found


def standing_results() -> QuerySet[Game]:
    return Game.objects.filter(black__isnull=False, result__isnull=False).exclude(tournament__status=Status.WITHDRAWN)


def stored_like(new: Sequence[Results], but_for: Collection[int] = ()) -> list[Results]:
    """The stored tournaments, but for those with these keys, that have any of these games."""
    players = {key for one in new for game in one.games for key in (game.white, game.black or 0) if key > 0}
    among_them = standing_results().filter(white__pk__among=players, black__pk__among=players)
    return read_results(among_them.exclude(tournament__pk__among=but_for))


def read_results(games: QuerySet[Game]) -> list[Results]:
    """In the order in which their tournaments were stored."""
    found = defaultdict(list)
    rows = games.values_list("tournament", "round", "date", "white", "black", "result")
    for key, number, date, white, black, result in rows.iterator():
        found[key].append(Pairing(number, date, white, black, None if result is None else Result(result)))
    size = Count("games", filter=Q(games__black__isnull=False, games__result__isnull=False))
    tournaments = Tournament.objects.filter(pk__among=found).annotate(size=size).order_by("pk")
    return [Results(one, one.rate, found[one.pk], one.size) for one in tournaments]

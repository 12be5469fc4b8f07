"""Which stored tournament a report continues or replaces, and how the two differ."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from elobook.operations.reports.repeats import check_differences, check_repeats, twins_of
from elobook.operations.reports.values import Options, Section, Title, title_of
from ratings.changes.assign_lists import Filing
from tournaments.diff_games import continuing, replacing
from tournaments.findings import gettext_noop
from tournaments.games import Pairing, Particulars
from tournaments.models import Entry, Game, Status, Tournament
from tournaments.results import Result


def recognise(sections: Sequence[Section], filing: Filing, options: Options) -> None:
    """Set `stored`, `sibling`, `changes`, `new_ratings` and `duplicate_of`, and add the findings that follow."""
    if not sections:
        return
    _find_by_title([section for section in sections if not section.stored], options)
    if options.replace or options.same_tournament:
        _find_by_games([section for section in sections if not section.stored], options)
    _compare([section for section in sections if section.stored], filing, options)
    if options.allow_duplicate and options.tournament is None:
        _keep_apart(sections)
    check_differences(sections, options)
    if not options.allow_duplicate:
        check_repeats(sections, options)
        _compare([section for section in sections if section.counterpart and not section.stored], filing, options)


def _find_by_title(sections: Sequence[Section], options: Options) -> None:
    """Of a festival's sections, which share a title, it is the one with the same rate of play and most players."""
    titles = {title_of(section.tournament) for section in sections}
    same_days = Tournament.objects.filter(start__in={start for _name, start in titles}).exclude(status=Status.WITHDRAWN)
    stored = {one.pk: one for one in same_days.order_by("-pk") if title_of(one) in titles}
    oldest = {title_of(one): one for one in stored.values()}
    entered: dict[tuple[Title, int], list[int]] = defaultdict(list)
    sizes = Counter[int]()
    for key, player in Entry.objects.filter(tournament__pk__among=stored).values_list("tournament", "player"):
        entered[title_of(stored[key]), player].append(key)
        sizes[key] += 1
    for section in sections:
        title, players = title_of(section.tournament), set(section.keys)
        section.sibling = oldest.get(title)
        fits = {}
        for key, count in Counter(key for player in players for key in entered.get((title, player), ())).items():
            is_same_rate = section.tournament.rate in (None, stored[key].rate)
            has_most_players = count * 2 > min(len(players), sizes[key])
            if options.replace or (has_most_players and (is_same_rate or options.same_tournament)):
                fits[key] = count, is_same_rate
        best = [key for key, fit in fits.items() if fit == max(fits.values())]
        if len(best) == 1 or (best and not options.replace):
            section.stored = stored[min(best)]
    if not options.is_abroad:
        _fill_announced(sections, [one for key, one in stored.items() if not sizes[key]])


def _fill_announced(sections: Sequence[Section], announced: list[Tournament]) -> None:
    """A tournament that stands in the calendar with no players takes the first report of its title and rate of play."""
    for section in sections:
        own = section.tournament
        fitting = [one for one in announced if title_of(one) == title_of(own) and own.rate in (None, one.rate)]
        if fitting and not section.stored:
            section.stored, section.was_announced = fitting[0], True
            announced.remove(fitting[0])


def _find_by_games(sections: Sequence[Section], options: Options) -> None:
    twins = twins_of(sections)
    template = gettext_noop(
        "No single stored tournament has the name “%(name)s”, the first day %(start)s and these players. "
        "Say which one this replaces."
    )
    for section in sections:
        own, twin = section.tournament, twins.get(section.number)
        if twin and (options.replace or twin.start == own.start):
            section.stored = twin
        elif options.replace:
            section.findings.error(section.reported.line, template, name=own.name, start=own.start)


def _compare(sections: Sequence[Section], filing: Filing, options: Options) -> None:
    keys = [section.counterpart.pk for section in sections if section.counterpart]
    games, published = _stored_games(keys, filing)
    entries = Entry.objects.filter(tournament__pk__among=keys).values_list("tournament", "player", "adopted_rating")
    ratings = {(tournament, player): rating for tournament, player, rating in entries}
    for section in sections:
        other, own = section.counterpart, section.tournament
        assert other
        if options.replace or not section.stored:
            keeps_dates = (other.start, other.end) == (own.start, own.end)
            section.changes = replacing(games[other.pk], section.pairings(), keeps_dates=keeps_dates)
        else:
            section.changes = continuing(
                games[other.pk],
                section.pairings(),
                published,
                is_of_one_player=options.is_abroad,
                has_other_games=options.allow_duplicate,
            )
        for player, rating in section.adopted.items():
            former = ratings.get((other.pk, player), rating)
            if former != rating and (options.replace or former is None):
                section.new_ratings[player] = rating


def _stored_games(tournaments: list[int], filing: Filing) -> tuple[Mapping[int, dict[int, Pairing]], set[int]]:
    """Each tournament's games by their keys, and the keys of those that a published list rates."""
    games: dict[int, dict[int, Pairing]] = defaultdict(dict)
    published = set()
    columns = ("tournament", "pk", "event__month", "round", "date", "white", "black", "result", *Particulars._fields)
    rows = Game.objects.filter(tournament__pk__among=tournaments).order_by("pk").values_list(*columns)
    for tournament, key, month, number, date, white, black, result, *particulars in rows:
        outcome = None if result is None else Result(result)
        games[tournament][key] = Pairing(number, date, white, black, outcome, Particulars(*particulars))
        if month and filing.is_published(month):
            published.add(key)
    return games, published


def _keep_apart(sections: Sequence[Section]) -> None:
    """The officer says that these are other games. Still, an unchanged section beside one with news is no other."""
    has_news = not all(section.is_unchanged for section in sections)
    claimed = set()
    for section in sections:
        if section.stored and section.changes is not None:
            if section.changes.disagrees or section.stored.pk in claimed or not has_news:
                section.stored, section.changes, section.new_ratings = None, None, {}
            else:
                claimed.add(section.stored.pk)

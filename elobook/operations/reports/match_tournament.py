"""Which stored tournament a report continues, replaces or repeats."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from glob import escape

from django.db.models import Q
from django.utils.translation import gettext as _

from elobook.operations.reports.diff_games import Pairing, continuing, replacing
from elobook.operations.reports.overlaps import find_overlaps
from elobook.operations.reports.values import Options, Section
from players.models import Player
from players.names.mentions import GAP
from tournaments.findings import gettext_noop
from tournaments.models import Entry, Game, Status, Tournament
from tournaments.results import Result

Title = tuple[str, datetime.date]


def title_of(tournament: Tournament) -> Title:
    return " ".join(tournament.name.casefold().split()), tournament.start


def recognise(sections: Sequence[Section], options: Options) -> None:
    """Set `stored`, `changes`, `sibling` and `duplicate_of`, and add the findings that follow from them."""
    if not sections:
        return
    first, last = min(one.tournament.start for one in sections), max(one.tournament.end for one in sections)
    overlapping = Tournament.objects.filter(Q(end__gte=first, start__lte=last) | Q(pk=options.tournament))
    stored = {one.pk: one for one in overlapping.exclude(status=Status.WITHDRAWN).order_by()}
    _find_stored([section for section in sections if not section.stored], stored, options)
    _compare([section for section in sections if section.stored], options)
    if not options.allow_duplicate:
        _refuse_duplicates(sections, stored, options)
        _refuse_repeats(sections)


def _title_among(stored: Tournament, titles: set[Title]) -> Title | None:
    """A stored name may have lost a withheld person's, which the report still has."""
    name, start = title = title_of(stored)
    if GAP not in name or title in titles:
        return title if title in titles else None
    pattern = "*".join(map(escape, name.split(GAP)))
    return min((one for one in titles if one[1] == start and fnmatchcase(one[0], pattern)), default=None)


def _find_stored(sections: Sequence[Section], stored: Mapping[int, Tournament], options: Options) -> None:
    titles = {title_of(section.tournament) for section in sections}
    namesakes = {key: title for key, one in stored.items() if (title := _title_among(one, titles))}
    entered, sizes = defaultdict(list), Counter[int]()
    for key, player in Entry.objects.filter(tournament__pk__among=namesakes).values_list("tournament", "player"):
        entered[namesakes[key], player].append(key)
        sizes[key] += 1
    oldest = {namesakes[key]: stored[key] for key in sorted(namesakes, reverse=True)}
    for section in sections:
        title, players = title_of(section.tournament), set(section.keys)
        section.sibling = oldest.get(title)
        common = Counter(key for player in players for key in entered.get((title, player), ()) if section.sibling)
        fits = {
            key: (count, is_same_rate)
            for key, count in common.items()
            for is_same_rate in [section.tournament.rate in (None, stored[key].rate)]
            if options.replace or (is_same_rate and count * 2 > min(len(players), sizes[key]))
        }
        best = [key for key, fit in fits.items() if fit == max(fits.values())]
        if len(best) == 1 or (best and not options.replace):
            section.stored = stored[min(best)]
        elif options.replace:
            template = gettext_noop(
                "No single stored tournament has the name “%(name)s”, the first day %(start)s and these players. "
                "Say which one this replaces."
            )
            section.findings.error(
                section.reported.line, template, name=section.tournament.name, start=section.tournament.start
            )


def _compare(sections: Sequence[Section], options: Options) -> None:
    games = defaultdict(list)
    rows = Game.objects.filter(tournament__pk__among=[one.stored.pk for one in sections if one.stored]).order_by("pk")
    for key, *game in rows.values_list("tournament", "pk", *Pairing._fields[1:]):
        games[key].append(Pairing(*game))
    claimed: set[int] = set()
    for section in sections:
        assert section.stored
        stored, own, line = section.stored, section.tournament, section.reported.line
        if options.replace:
            keeps_dates = (stored.start, stored.end) == (own.start, own.end)
            section.changes = replacing(games[stored.pk], section.pairings(), keeps_dates=keeps_dates)
        else:
            section.changes = continuing(games[stored.pk], section.pairings())
            is_longer = section.changes and not section.changes.contradicted and stored.pk not in claimed
            if options.allow_duplicate and options.tournament is None and not is_longer:
                section.stored = section.changes = None
                continue
        where = {"name": stored.name, "key": stored.pk}
        if stored.pk in claimed:
            template = gettext_noop("Two reports here are of “%(name)s” (tournament %(key)s). Send only the later one.")
            section.findings.error(line, template, **where)
        claimed.add(stored.pk)
        if not (options.replace or section.changes or section.changes.contradicted):
            section.duplicate_of = section.stored
            template = gettext_noop("“%(name)s” is stored already as tournament %(key)s, and this file adds no game.")
            section.findings.error(line, template, **where)
    _report_contradictions(sections)


def _report_contradictions(sections: Sequence[Section]) -> None:
    # A row that is not settled yet may well turn out to be the stored player.
    found = [
        (section, old, new)
        for section in sections
        if section.changes is not None and section.stored
        for old, new in section.changes.contradicted
        if not section.unsettled & new.players
    ]
    players = Player.objects.filter(pk__among={key for _section, old, _new in found for key in old.players})
    names = {player.pk: player.public_name for player in players}
    template = gettext_noop(
        "This contradicts %(white)s – %(black)s, %(result)s, which is stored in tournament %(key)s. "
        "Correct the file or, if the file is right, replace the tournament with it."
    )
    for section in {section.number: section for section, _old, _new in found}.values():
        lead = gettext_noop("“%(name)s” is stored already: this file is a duplicate of it, but differs in some games.")
        section.findings.error(section.reported.line, lead, name=section.tournament.name)
    for section, old, new in found:
        game = {"white": names[old.white], "black": names[old.black or 0], "result": Result(old.result or 0).spelling}
        section.findings.error(new.source, template, key=section.stored and section.stored.pk, **game)


def _refuse_duplicates(sections: Sequence[Section], stored: Mapping[int, Tournament], options: Options) -> None:
    files = {id(section.tournament): section.file for section in sections}
    replaced = {section.stored.pk for section in sections if section.stored and options.replace}
    others = [stored[key] for key in stored if key not in replaced]
    for section, count, is_duplicate, other in find_overlaps(sections, others):
        where = _("tournament %(key)s") % {"key": other.pk} if other.pk else files[id(other)]
        values = {"name": section.tournament.name, "count": count, "other": other.name, "where": where}
        if is_duplicate:
            section.duplicate_of = other
            template = gettext_noop(
                "“%(name)s” is a duplicate: %(count)s of its games are already in “%(other)s” (%(where)s). "
                "Leave it out, unless they really are other games."
            )
            section.findings.error(section.reported.line, template, **values)
        elif section.tournament.rate in (None, other.rate):
            template = gettext_noop(
                "“%(name)s” has %(count)s games that read the same as others of those days, as in “%(other)s” "
                "(%(where)s). If they are the same games, they will be rated twice: take them out."
            )
            section.findings.warn(section.reported.line, template, **values)


def _refuse_repeats(sections: Sequence[Section]) -> None:
    """A tournament's short file and its long one, sent together, would store the early rounds twice."""
    groups = defaultdict(list)
    for section in sections:
        if not (section.stored or section.duplicate_of):
            groups[title_of(section.tournament), section.tournament.rate].append(section)
    template = gettext_noop("“%(name)s” is also in %(other)s, with the same players. Send it once, with all its games.")
    for group in (group for group in groups.values() if len(group) > 1):
        first_in: dict[int, int] = {}
        for at, section in enumerate(group):
            [(other, count)] = Counter(first_in.setdefault(key, at) for key in section.keys).most_common(1) or [(at, 0)]
            if other != at and count * 2 > min(len(section.keys), len(group[other].keys)):
                section.duplicate_of = group[other].tournament
                section.findings.error(
                    section.reported.line, template, name=section.tournament.name, other=group[other].file
                )

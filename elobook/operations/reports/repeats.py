"""What there is to say of a report that repeats or contradicts stored games, or those sent with it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from elobook.operations.reports.difference import names_in
from elobook.operations.reports.values import Options, Section, title_of
from tournaments.findings import gettext_noop
from tournaments.games import Pairing, spell_game
from tournaments.like_games import Overlap, Results, find_overlaps, is_most, like_games, stored_like
from tournaments.models import Tournament
from tournaments.rates import Rate


def check_differences(sections: Sequence[Section], options: Options) -> None:
    """Of the sections that continue or replace a stored tournament."""
    is_all_stored = all(section.is_unchanged for section in sections)
    names = names_in([section for section in sections if section.stored])
    claimed: set[int] = set()
    for section in sections:
        if not (stored := section.stored):
            continue
        line, where = section.reported.line, {"name": stored.name, "key": stored.pk}
        if stored.pk in claimed:
            template = gettext_noop("Two reports here are of “%(name)s” (tournament %(key)s). Send only the later one.")
            section.findings.error(line, template, **where)
        claimed.add(stored.pk)
        if options.replace:
            continue
        if is_all_stored:
            section.duplicate_of = stored
            template = gettext_noop("“%(name)s” is stored already as tournament %(key)s, and this file adds no game.")
            section.findings.error(line, template, **where)
        elif section.is_unchanged:
            template = gettext_noop("“%(name)s” is stored already as tournament %(key)s, and is passed over.")
            section.findings.warn(line, template, **where)
        _tell_differences(section, stored, names[section.number], options)


def _tell_differences(section: Section, stored: Tournament, names: Mapping[int, str], options: Options) -> None:
    changes, findings, lines = section.changes, section.findings, [game.line for game in section.reported.games]
    assert changes is not None
    # A row that is not settled yet may well turn out to be the stored player.
    contradicted = [pair for pair in changes.contradicted if not section.unsettled & pair.new.players]
    missing = [] if section.unsettled else changes.missing
    if contradicted or missing:
        lead = gettext_noop("“%(name)s” is stored already: this file is a duplicate of it, but differs in some games.")
        findings.error(section.reported.line, lead, name=section.tournament.name)
    template = gettext_noop(
        "This contradicts %(game)s, which is stored in tournament %(key)s. "
        "Correct the file or, if the file is right, replace the tournament with it."
    )
    if stored.is_abroad:
        template = gettext_noop(
            "This contradicts %(game)s, which is stored in tournament %(key)s. "
            "If the stored game is wrong, open its round and change it there."
        )
    for pair in contradicted:
        findings.error(lines[pair.position], template, game=spell_game(pair.old, names), key=stored.pk)
    template = gettext_noop(
        "The file no longer has %(game)s, which is stored in tournament %(key)s. "
        "Add it or, if the file is right, replace the tournament with it."
    )
    for game in missing:
        findings.error(section.reported.line, template, game=spell_game(game, names), key=stored.pk)
    template = gettext_noop("%(game)s is on a published list, so it keeps its date unless the tournament is replaced.")
    for pair in changes.redated:
        findings.warn(lines[pair.position], template, game=spell_game(pair.old, names))
    if not options.allow_duplicate:
        _warn_of_like_games(section, like_games(changes.new_results(), changes.unmentioned), names, stored)


def twins_of(sections: Sequence[Section]) -> dict[int, Tournament]:
    """The stored tournament that holds each section's games, by the section's number."""
    return {
        section.number: double.other.tournament
        for section, overlaps in _overlaps(sections, ())
        if (double := _largest([one for one in overlaps if one.is_double and one.other.tournament.pk]))
    }


def check_repeats(sections: Sequence[Section], options: Options) -> None:
    files = {id(section.tournament): section.file for section in sections}
    replaced = [section.stored.pk for section in sections if section.stored and options.replace]
    found = _overlaps(sections, replaced)
    names = names_in([section for section, _its_overlaps in found])
    for section, overlaps in found:
        # One file would hardly hold a tournament twice under two names, unless as a plain copy.
        apart = [one for one in overlaps if one.is_copy or files.get(id(one.other.tournament)) != section.file]
        double = _largest([one for one in apart if one.is_double])
        own, spread = overlaps[0].one, [game for one in apart if one.is_simultaneous for game in one.games]
        if not double and is_most(len(like_games(own.games, spread)), own.size):  # as when it came round by round
            double = _largest(apart)
        if double:
            section.duplicate_of = other = double.other.tournament
            template = gettext_noop(
                "“%(name)s” is a duplicate: %(count)s of its games are already in “%(other)s” (%(where)s). "
                "Leave it out, or have an officer say whether it continues that one, replaces it or is another."
            )
            values = {"count": len(double.games), "other": other.name, "where": _place(other, files.get(id(other), ""))}
            section.findings.error(section.reported.line, template, name=section.tournament.name, **values)
            continue
        for one in overlaps:
            other = one.other.tournament
            _warn_of_like_games(section, one.games, names[section.number], other, files.get(id(other), ""))
    _refuse_second_files(sections)


def _overlaps(sections: Sequence[Section], but_for: Sequence[int]) -> list[tuple[Section, list[Overlap]]]:
    new = {_results_of(section): section for section in sections}
    found = defaultdict(list)
    for overlap in find_overlaps(list(new), stored_like(list(new), but_for)):
        if overlap.other.tournament != new[overlap.one].stored:
            found[overlap.one].append(overlap)
    return [(section, found[results]) for results, section in new.items() if results in found]


def _results_of(section: Section) -> Results:
    """Of a longer report, only what is new is compared."""
    games = [game for game in section.pairings() if game.has_result]
    rate = section.tournament.rate
    if rate is None:
        rate = section.stored.rate if section.stored else Rate.STANDARD
    new = games if section.changes is None else section.changes.new_results()
    return Results(section.tournament, rate, new, len(games))


def _largest(overlaps: list[Overlap]) -> Overlap | None:
    return max(overlaps, key=lambda one: len(one.games), default=None)


def _warn_of_like_games(
    section: Section, games: list[Pairing], names: Mapping[int, str], other: Tournament, file: str = ""
) -> None:
    template = gettext_noop(
        "%(game)s is like a game in “%(other)s” (%(where)s). If the two played again, all is well. "
        "If it is the same game, take it out, or it will be rated twice."
    )
    if games:
        lines = {own: game.line for own, game in zip(section.pairings(), section.reported.games, strict=True)}
        where = {"other": other.name, "where": _place(other, file)}
        for game in games:
            section.findings.warn(
                lines.get(game, section.reported.line), template, game=spell_game(game, names), **where
            )


def _place(tournament: Tournament, file: str) -> str:
    return _("tournament %(key)s") % {"key": tournament.pk} if tournament.pk else file


def _refuse_second_files(sections: Sequence[Section]) -> None:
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

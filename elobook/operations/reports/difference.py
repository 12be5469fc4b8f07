"""A report beside the stored tournament that it continues, replaces or repeats, in words."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from elobook.operations.reports.values import Section
from players.models import Player
from tournaments.games import Pairing, spell_game
from tournaments.models import Tournament

# Under each heading.
MOST_LINES = 200


class Part(NamedTuple):
    heading: str
    total: int
    lines: list[str]


def differences(sections: Sequence[Section]) -> list[tuple[Section, list[Part]]]:
    names = names_in([section for section in sections if section.counterpart])
    return [(one, _parts(one, one.counterpart, names[one.number])) for one in sections if one.counterpart]


def _parts(section: Section, other: Tournament, names: Mapping[int, str]) -> list[Part]:
    changes = section.changes
    assert changes is not None
    changed = [*changes.contradicted, *changes.redated, *changes.altered]
    parts = {
        _("Details that differ"): _details(other, section.tournament),
        _("Games added"): [spell_game(game, names) for game in changes.added],
        _("Games changed"): [_spell_change(pair.old, pair.new, names) for pair in changed],
        _("Games no longer there"): [spell_game(game, names) for game in (*changes.removed.values(), *changes.missing)],
        _("Ratings newly given"): [f"{names[key]}: {rating}" for key, rating in section.new_ratings.items()],
    }
    return [Part(heading, len(lines), lines[:MOST_LINES]) for heading, lines in parts.items() if lines]


def _spell_change(old: Pairing, new: Pairing, names: Mapping[int, str]) -> str:
    change = f"{spell_game(old, names)} → {spell_game(new, names)}"
    return _("%(change)s, now with colours") % {"change": change} if new.has_colours > old.has_colours else change


def _details(old: Tournament, new: Tournament) -> list[str]:
    sides = [(one.name, f"{one.start} – {one.end}", one.get_rate_display()) for one in (old, new)]
    return [f"{before} → {after}" for before, after in zip(*sides, strict=True) if before != after]


def names_in(sections: Sequence[Section]) -> dict[int, Mapping[int, str]]:
    """By each section's number, what to call its players and those of the stored games. Its arbiter may read these."""
    written = {one.number: {key: row.name for key, row in one.entrants().items()} for one in sections}
    ids = {key for names in written.values() for key, name in names.items() if any(map(str.isdigit, name))}
    keys = set(ids)
    for changes in (section.changes for section in sections if section.changes is not None):
        games = (*changes.removed.values(), *changes.missing, *(pair.old for pair in changes.contradicted))
        keys.update(*(game.players for game in games))
    stored = {player.pk: player.public_name for player in Player.objects.filter(pk__among=keys)}
    return {
        number: ChainMap({key: name for key, name in names.items() if not (key in ids and key in stored)}, stored)
        for number, names in written.items()
    }

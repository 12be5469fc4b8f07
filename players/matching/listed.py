"""Putting each row of a list on the right person.

Unlike a report, a list speaks for the federation: its ids outrank the registry's spellings, and its rows are all
different people.
"""

from collections.abc import Sequence

from ledger.database import snapshot
from players.ids import GIVEN_PREFIX, fide_number
from players.matching.candidates import Candidates
from players.matching.evidence import Circumstances, birth_differs
from players.matching.judge import Judge
from players.matching.namesakes import Series, follow
from players.matching.remembered import recall
from players.matching.values import Doubt, Match, Person
from players.models import Player
from players.names.likeness import Likeness


def match_listed(rows: Sequence[Person], series: Series | None = None) -> list[Match]:
    """One match for each row. A past list comes with its `series`."""
    registry, ids = Candidates(), {row.national_id for row in rows}
    with snapshot():
        picks = recall(rows)
        registry.read_ids(ids, {row.fide_id for row in rows})
        registry.read_players({key for picked in picks for key in picked})
        matches = [_by_id(row, picked, ids, registry) for row, picked in zip(rows, picks, strict=True)]
        # A player who has one of the federation's ids is not the person of a row that has another.
        without_id = Player.objects.filter(national_id__startswith=GIVEN_PREFIX, is_guest=False, merged_into=None)
        anyone_lacks_id, has_players = without_id.exists(), Player.objects.exists()
        sought = {
            at: row
            for at, row in enumerate(rows)
            if matches[at].is_unknown and (anyone_lacks_id if row.national_id else has_players)
        }
        registry.read_names({row.name for row in sought.values()})
        named = {key for at, row in sought.items() for key in (*registry.named(row.name), *picks[at])}
        facts = Circumstances(named, series and series.ratings_of)
        taken = {match.player for match in matches if match.player}
        without_ids = {at: (row, picks[at]) for at, row in sought.items() if not row.national_id}
        followed = follow(without_ids, taken, registry, facts, series)
    taken |= {match.player for match in followed.values() if match.player}
    judge = Judge(registry, facts)
    for at, row in sought.items():
        matches[at] = followed.get(at) or _by_name(row, judge.match(row, picks[at]), picks[at], taken, registry)
    return matches


def _by_id(row: Person, picked: dict[int, int], ids: set[str], registry: Candidates) -> Match:
    own, fide = registry.by_national_id.get(row.national_id), registry.by_fide_id.get(fide_number(row.fide_id) or 0)
    if own and own.national_id != row.national_id and own.national_id in ids:
        own = None  # a list that has both 42 and 0042 means two people
    if not (holder := own or fide):
        return Match()
    key = holder.kept.pk
    if fide and fide.kept.pk != key:
        return Match(None, Doubt.IDS_DISAGREE, (fide.pk,), holder=holder)
    if holder.is_erased or key in picked:
        doubt = None
    elif row.national_id and not own and not holder.has_given_id:
        doubt = Doubt.IDS_DISAGREE
    else:
        doubt = _doubt_of_id(row, holder.kept, registry)
    return Match(None, doubt, (key,), holder=holder) if doubt else Match(key, holder=holder)


def _doubt_of_id(row: Person, player: Player, registry: Candidates) -> Doubt | None:
    alike = registry.likeness_by_id(row.name, player.pk) if row.name else Likeness.SAME
    if alike == Likeness.DIFFERENT:
        return Doubt.ID_OF_OTHER_NAME
    # A year's difference under the same name is a slip put right. Under another it may be a sibling.
    gap = abs(row.birth_year - player.birth_year) if row.birth_year and player.birth_year else 0
    forgiven = 1 if alike >= Likeness.VARIANT else 0
    return Doubt.OTHER_BIRTH if gap > forgiven else None


def _by_name(row: Person, match: Match, picked: dict[int, int], taken: set[int], registry: Candidates) -> Match:
    """Whom another row has by id or to the letter, this row is not."""
    candidates = [registry.players[key] for key in (match.player, *match.candidates) if key and key not in taken]
    if row.national_id:
        in_years = row._replace(birth_date=None)
        candidates = [one for one in candidates if one.has_given_id and not birth_differs(in_years, one)]
    if row.fide_id:
        candidates = [one for one in candidates if not one.fide_id]
    if not candidates:
        return Match()
    # It takes more than a name to make a guest a member, or to give a player an id.
    needs_a_word = candidates[0].is_guest or (row.national_id and row.birth_year is None)
    if match.is_sure and (match.player in picked or not needs_a_word):
        return match
    return Match(None, match.doubt or Doubt.SAME_NAME, tuple(one.pk for one in candidates))

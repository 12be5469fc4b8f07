"""The one way to change a fact that ratings rest on."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from django.db.models import Q
from django.utils.translation import gettext as _

from ledger.audit import Actor
from ledger.models import AuditEntry, Position
from ledger.previews import Outcome
from ledger.writing import Refused, writing
from ratings.changes.assign_lists import Filing
from ratings.changes.correction import Correction, Preview
from ratings.changes.diff import Touched, Watch
from ratings.live import refresh_live
from tournaments.models import Event, Tournament
from tournaments.withheld_names import note_matches

MOST_ENTRIES_KEPT = 30


class NeedsConfirmation(Refused):
    """The change is a correction. Make it again with `by.because(reason).confirming(token)`."""

    def __init__(self, preview: Preview, token: str, entries: list[AuditEntry]) -> None:
        super().__init__(_("A published list rests on this. It can only be changed by a correction, with a reason."))
        self.preview, self.token = preview, token
        # The last audit entries of the change, which is rolled back: they say what is to be confirmed.
        self.entries = entries


@dataclass(frozen=True, slots=True)
class _Unattended(Actor):
    """Agrees to a correction unseen, and is told afterwards what it was."""

    previews: list[Preview] = field(default_factory=list)


class Amendment:
    """Name each thing before changing it."""

    def __init__(self) -> None:
        self.position, self.outcome = Position.read(), Outcome()
        # Set this to have the change previewed and given a reason even where no published list rests on it.
        self.needs_reason = False
        self._watches: list[Watch] = []
        self._filed_in: set[int] = set()
        self._touched = Touched()
        self._touches_all_live = False

    def games(self, tournament: Tournament, keys: Iterable[int] = (), *, approved: bool = False) -> None:
        """These games are about to change or go, or new ones to be added. Cheap however large the tournament."""
        self._watches.append(Watch(tournament.pk, keys, Filing(self.position, approved)))

    def tournament(
        self, tournament: Tournament, *, approved: bool = False, backdated: bool = False, continued: bool = False
    ) -> None:
        """Anything about a stored tournament is about to change. See `Filing` for the options."""
        self._watches.append(Watch(tournament.pk, None, Filing(self.position, approved, backdated, continued)))

    def players(self, keys: Iterable[int], *, with_opponents: bool = False) -> None:
        """A birth year, leaving date or opening rating is about to change; with opponents, a guest flag or identity."""
        keys = list(keys)
        self._touched.on_every_list.update(keys)
        if with_opponents:
            self._touched.add_games(Q(white__pk__among=keys) | Q(black__pk__among=keys))

    def filed(self, events: Iterable[Event]) -> None:
        """These events from `Filing.new_events` have just been stored, with their games."""
        filing, stored = Filing(self.position), list(events)
        self._filed_in.update(event.tournament_id for event in stored)
        published = [event.pk for event in stored if filing.is_published(event.month)]
        # Reading back a whole history's games would cost more than refreshing every live rating.
        self._touches_all_live |= len(stored) > 100
        keys = published if self._touches_all_live else [event.pk for event in stored]
        self._touched.changed_lists |= self._touched.add_games(Q(event__pk__among=keys))

    def coming_lists(self) -> None:
        """Something that all unpublished lists rest on, such as the rules, is about to change."""
        self._touches_all_live = True

    def _finish(self, by: Actor) -> None:
        touched, filing = self._touched, Filing(self.position)
        for watch in self._watches:
            watch.settle(touched, by)
        if tournaments := self._filed_in | {watch.key for watch in self._watches}:
            note_matches(tournaments)
        correction = Correction(self.position, touched)
        if correction.differs or self.needs_reason or any(map(filing.is_published, touched.changed_lists)):
            if not by.is_officer:
                raise Refused(_("A published list rests on this. Ask an officer to correct it."))
            if by.reason and isinstance(by, _Unattended):
                by.previews.append(correction.preview())
            elif not by.is_previewing:
                self._require_confirmation(correction, by)
            correction.issue(by)
        if correction.differs or self._touches_all_live:
            refresh_live()
        elif self._watches or touched.by_month or touched.on_every_list:
            refresh_live(touched.on_every_list.union(*touched.by_month.values()), touched.first_list)

    def _require_confirmation(self, correction: Correction, by: Actor) -> None:
        self.outcome.includes(*correction.figures())
        token = self.outcome.digest()
        if not by.reason or by.confirmed != token:
            last_entries = list(self.outcome.entries().reverse()[:MOST_ENTRIES_KEPT])
            raise NeedsConfirmation(correction.preview(), token, last_entries[::-1])


@contextmanager
def amending(by: Actor) -> Iterator[Amendment]:
    """`writing`, after which results are filed, published lists corrected and live ratings refreshed."""
    with writing():
        amendment = Amendment()
        yield amendment
        amendment._finish(by)


def correct(operation: Callable[[Actor], object], by: Actor, *, dry_run: bool = False) -> Preview | None:
    """Run an operation and confirm its preview unseen, as a command does. None if it was no correction."""
    unattended = _Unattended(**asdict(by))
    try:
        with writing(dry_run=dry_run):
            operation(by if dry_run else unattended)
    except NeedsConfirmation as needed:
        if not dry_run:
            raise
        return needed.preview
    return next(iter(unattended.previews), None)

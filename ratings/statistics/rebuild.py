"""Keep the statistics in step with the lists, inside the transaction that publishes or corrects them."""

import numpy as np
import orjson
from django.db.models import Max
from django.utils import timezone

from ledger.database import insert_rows
from players.models import Player
from ratings.rules.engine import MadeList, make_lists
from ratings.rules.facts import Facts
from ratings.rules.months import month_of
from ratings.statistics.book import BLOCK, Book
from ratings.statistics.forecasts import Figures
from ratings.statistics.models import BookBlock, ListStatistics
from ratings.statistics.pool import describe_pool, read_people
from ratings.statistics.summary import summarise
from ratings.statistics.tally import tally_list
from ratings.storage.loading import load_movers
from tournaments.rates import Rate


class Recorder:
    """Give it each list of `facts.months` in turn, and `save` once they are stored."""

    def __init__(self, facts: Facts) -> None:
        self.facts, first = facts, facts.months.start
        self.kept_months = _months_to_keep(facts.months[-1])
        self.first_summary = min(facts.months[-1], month_of(timezone.localdate()))
        highest_key = Player.highest_key()
        self.books = [Book(highest_key) for _rate in Rate]
        self.tallies: list[dict[int, Figures]] = [{} for _rate in Rate]
        self.summaries: dict[tuple[int, int], Figures] = {}
        for rate, month, tally in ListStatistics.objects.order_by("month").values_list("rate", "month", "tally"):
            self.tallies[rate][month] = tally
        self.is_in_step = list(self.tallies[0]) == list(range(facts.opening_month, first))
        if self.tallies[0] and self.is_in_step:
            self._read_books(first - 1)

    def add(self, made: MadeList) -> None:
        if not self.is_in_step:
            return
        for rate, book in enumerate(self.books):
            self.tallies[rate][made.month] = tally_list(self.facts, made, rate, book)
        if made.month in self.kept_months:
            self._write_books(made.month)
        if made.month >= self.first_summary:
            people = read_people(made.month, len(self.books[0].listed))
            for rate, book in enumerate(self.books):
                self.summaries[rate, made.month] = summarise(self.tallies[rate]) | describe_pool(
                    book, people, made.month
                )

    def save(self) -> None:
        months = self.facts.months
        if not self.is_in_step:
            rebuild_statistics(range(self.facts.opening_month, months.stop))
            return
        ListStatistics.objects.filter(month__lt=self.first_summary, summary__isnull=False).update(summary=None)
        rows = (
            (rate, month, _json(tallies[month]), _json(self.summaries.get((rate, month))))
            for rate, tallies in enumerate(self.tallies)
            for month in months
        )
        insert_rows(ListStatistics, ("rate", "month", "tally", "summary"), rows)
        BookBlock.objects.exclude(month__in=self.kept_months).delete()

    def _read_books(self, month: int) -> None:
        stored = BookBlock.objects.filter(month=month)
        for rate, number, listed, glicko in stored.values_list("rate", "number", "listed", "glicko"):
            for array, packed in ((self.books[rate].listed, listed), (self.books[rate].glicko, glicko)):
                _blocks(array)[number] = np.frombuffer(packed, np.uint8)

    def _write_books(self, month: int) -> None:
        for rate, book in enumerate(self.books):
            listed, glicko = _blocks(book.listed), _blocks(book.glicko)
            rows = (
                (rate, number, month, listed[number].tobytes(), glicko[number].tobytes())
                for number in np.flatnonzero(listed.any(axis=1) | glicko.any(axis=1)).tolist()
            )
            insert_rows(BookBlock, ("rate", "number", "month", "listed", "glicko"), rows)


def rebuild_statistics(published: range, since: int = 0) -> None:
    """Work out again what rests on the lists from `since` on, from the last books before it. Call it in `writing`."""
    kept = BookBlock.objects.filter(month__lt=min(since, published[-1])).aggregate(last=Max("month"))["last"]
    months = range(kept + 1, published.stop) if kept else published
    for model in (ListStatistics, BookBlock):
        model.objects.filter(month__gte=months.start).delete()
    recorder = Recorder(load_movers(months))
    for made in make_lists(recorder.facts):
        recorder.add(made)
    recorder.save()


def _months_to_keep(newest: int) -> set[int]:
    """The lists whose books are stored: the newest, and a few from which a recent correction can start."""
    return {(newest // step - back) * step for step in (1, 12) for back in (0, 1)}


def _blocks(array: np.ndarray) -> np.ndarray:
    return array.view(np.uint8).reshape(-1, BLOCK * array.itemsize)


def _json(figures: Figures | None) -> str | None:
    return orjson.dumps(figures).decode() if figures else None

"""Tables that hold no fact of their own: `ratings.statistics.rebuild.rebuild_statistics` makes them anew."""

from django.db import models

from ratings.rules.months import spell_month


class ListStatistics(models.Model):
    rate = models.SmallIntegerField()
    month = models.SmallIntegerField()
    # This list's own sums, from `ratings.statistics.tally`.
    tally = models.JSONField()
    # All that the page shows while this list is in force. Only the newest lists have it.
    summary = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rate", "month"], name="list_statistics_once")]

    def __str__(self) -> str:
        return f"{self.rate}, {spell_month(self.month)}"


class BookBlock(models.Model):
    """One block of the arrays of `ratings.statistics.book`, as they stand after the list `month`."""

    number = models.IntegerField()
    rate = models.SmallIntegerField()
    month = models.SmallIntegerField()
    listed = models.BinaryField()
    glicko = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["month", "number", "rate"], name="book_block_once")]

    def __str__(self) -> str:
        return f"{self.rate}, {spell_month(self.month)}, {self.number}"

"""Tables that hold no fact of their own: `ratings.statistics.update` makes them anew."""

from django.db import models

from ratings.rules.months import spell_month

# Strengths are stored for this many player keys in a row, so that storing a nation's holds the writers' lock briefly.
BLOCK = 100


class StatisticsBasis(models.Model):
    """The one row that says which revision of the lists the other tables rest on. Under another they are not shown."""

    revision = models.IntegerField(primary_key=True)
    # In rating points, for each rate of play, as the model of strength has fitted them.
    white_edges = models.JSONField()

    def __str__(self) -> str:
        return f"revision {self.revision}"


class ListStatistics(models.Model):
    """All that the page shows while this list is in force."""

    rate = models.SmallIntegerField()
    month = models.SmallIntegerField()
    summary = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rate", "month"], name="list_statistics_once")]

    def __str__(self) -> str:
        return f"{self.rate}, {spell_month(self.month)}"


class StrengthBlock(models.Model):
    """The records of `ratings.statistics.strength.estimates` for the keys from `number * BLOCK`."""

    number = models.IntegerField(primary_key=True)
    present = models.BinaryField()
    past = models.BinaryField()

    def __str__(self) -> str:
        return str(self.number)

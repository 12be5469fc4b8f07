"""How much a report, and so a tournament, may hold. Each limit is well above real use."""

from tournaments.findings import gettext_noop

# In one crosstable. TRF's start numbers have four digits.
MAX_PLAYERS = 9_999
MAX_ROUNDS = 500
MAX_TOURNAMENTS = 100_000
MAX_PGN_GAMES = 200_000
MAX_NAME = 120
MAX_TOURNAMENT_NAME = 200
MAX_ID = 32
MAX_FINDINGS = 1_000
# Of any rating that is read, typed or adopted.
LOWEST_RATING, HIGHEST_RATING = 1, 3999

TOO_MANY_PLAYERS = gettext_noop("The report has more than %(limit)s players. Split it.")
TOO_MANY_ROUNDS = gettext_noop("The report has more than %(limit)s rounds. Correct or split it.")
# In percent.
MAX_WEIGHT = 1000

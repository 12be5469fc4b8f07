"""Rating systems to start from. Each is only a setting of the one engine."""

from dataclasses import replace

from ratings.rules.editions import HOUSE_DEFAULTS, Curve, KRow, Unit

_KS_BY_RATING = {2400: 10, 2200: 20, 2000: 25, 1800: 30, 1600: 35, 1400: 40, 1200: 50, None: 60}

SYSTEMS = {
    "fide": HOUSE_DEFAULTS,
    # After Russia's federation.
    "by-event": replace(
        HOUSE_DEFAULTS,
        unit=Unit.EVENT,
        floor=1000,
        floor_holds=True,
        starting_rating=1000,
        k_limit=0,
        k_table=tuple(KRow(rating, None, None, k) for rating, k in _KS_BY_RATING.items()),
    ),
    # After Belgium's.
    "quarterly": replace(
        HOUSE_DEFAULTS,
        unit=Unit.PREVIOUS_LIST,
        list_months=(1, 4, 7, 10),
        floor_holds=True,
        k_table=(
            KRow(None, None, 100, 32),
            KRow(None, None, 300, 24),
            KRow(2201, None, None, 10),
            KRow(2001, None, None, 12),
            KRow(None, None, None, 16),
        ),
    ),
    "plain-elo": replace(
        HOUSE_DEFAULTS,
        unit=Unit.GAME,
        curve=Curve.LOGISTIC,
        floor=100,
        floor_holds=True,
        starting_rating=1200,
        k_table=(KRow(None, None, None, 20),),
    ),
}

"""The officer's screens for what a federation brings along. Importing this registers them."""

from elobook.admin.moving_in import abroad, archive, fide, house_rules, lists, steps  # noqa: F401

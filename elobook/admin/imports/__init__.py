"""The officer's screens for what a federation brings along. Importing this registers them."""

from elobook.admin.imports import (
    abroad,  # noqa: F401
    archive,  # noqa: F401
    fide,  # noqa: F401
    house_rules,  # noqa: F401
    lists,  # noqa: F401
    steps,  # noqa: F401
)

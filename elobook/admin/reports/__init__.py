"""A report's screens, from its upload to its approval. Importing a module registers its pages."""

from elobook.admin.reports import (
    approval,  # noqa: F401
    list,  # noqa: F401
    review,  # noqa: F401
    upload,  # noqa: F401
)

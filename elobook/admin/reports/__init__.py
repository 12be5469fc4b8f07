"""A report's screens, from its upload to its approval. Importing a module registers its pages."""

from elobook.admin.reports import approving, listing, reviewing, uploading  # noqa: F401

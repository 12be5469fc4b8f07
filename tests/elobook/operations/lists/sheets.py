"""Importing a list that is written out in a test."""

from elobook.formats.lists.read import read_list
from elobook.operations.lists.run import ListOptions, import_list
from ratings.rules.months import parse_month
from tests.registry import OFFICER


def take(text, month=None, by=OFFICER, **options):
    """Cells are parted by semicolons, and rows by line breaks or slashes."""
    listed = read_list(text.strip().replace(" / ", "\n").encode())
    return import_list(listed, ListOptions(month and parse_month(month), **options), by, "list.csv")


def warnings(plan):
    return [finding.describe("list.csv") for finding in plan.findings.warnings]

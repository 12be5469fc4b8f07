"""A file's findings, in the reader's language."""

from django import template
from django.utils.translation import gettext

from tournaments.findings import Finding

register = template.Library()


@register.filter
def described(found: tuple[str, Finding]) -> str:
    file_name, finding = found
    return finding.describe(file_name, gettext)

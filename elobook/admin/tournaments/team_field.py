"""A team's name, with the tournament's teams to choose from."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join

from tournaments.limits import MAX_NAME


class TeamInput(forms.TextInput):
    def __init__(self, known: list[str]) -> None:
        super().__init__()
        self.known = known

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        field = super().render(name, value, (attrs or {}) | {"list": f"{name}-choices"}, renderer)
        options = format_html_join("", '<option value="{}">', zip(self.known))
        return format_html('{}<datalist id="{}-choices">{}</datalist>', field, name, options)


class TeamField(forms.CharField):
    """Cleans to the spelling of a known team, so that letter case or a space makes no second one."""

    def __init__(self, known: list[str], **options: Any) -> None:
        super().__init__(max_length=MAX_NAME, widget=TeamInput(known), **options)
        self.spellings = {name.casefold(): name for name in known}

    def clean(self, value: Any) -> str:
        name = " ".join(super().clean(value).split())
        return self.spellings.get(name.casefold(), name)

"""The OpenAPI schema, drawn from the very dataclasses that the API sends."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cache
from inspect import cleandoc
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
    extend_schema_field,
    extend_schema_view,
)
from rest_framework import serializers
from rest_framework_dataclasses.serializers import DataclassSerializer

from elobook.api.errors import Error
from elobook.queries.careers import pools
from elobook.queries.values import Reason
from ratings.months import Month
from ratings.rules import editions, layouts, pool
from tournaments.rates import RATE_SLUGS

View = TypeVar("View", bound=type)
# The engine's own values, and what the API sends in their place.
_SENT_AS = {editions.Rules: Reason, layouts.KCode: Reason, layouts.Verdict: Reason, pool.Pool: pools.Pool}
_ERRORS = {
    400: "A parameter or field is wrong. `errors` names it.",
    401: "The token is missing, unknown or revoked.",
    404: "There is no such record or list.",
    409: "The rows have changed since the first page.",
    413: "The request is too large.",
    415: "The body is not of the kind that this endpoint takes.",
    429: "Too many requests. Wait the seconds that `Retry-After` gives.",
}
RATE_IN_PATH = OpenApiParameter(
    "rate", {"type": "string", "enum": list(RATE_SLUGS)}, OpenApiParameter.PATH, description="The rate of play."
)


@extend_schema_field({"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}$"})
class MonthField(serializers.CharField):
    pass


class Described(DataclassSerializer):
    serializer_field_mapping = {**DataclassSerializer.serializer_field_mapping, Month: MonthField}

    @property
    def serializer_dataclass_field(self) -> Any:
        return Described

    def get_default_field_names(self, declared_fields: Any) -> list[str]:
        return [name for name in self.dataclass_definition.fields if not name.startswith("_")]

    def build_typed_field(self, field_name: str, type_info: Any, extra_kwargs: Any) -> Any:
        sent = dataclasses.replace(type_info, base_type=_SENT_AS.get(type_info.base_type, type_info.base_type))
        field, options = super().build_typed_field(field_name, sent, extra_kwargs)
        # A missing value is sent as null, never left out.
        options.pop("required", None)
        return field, options


class DescribedSchema(OpenApiSerializerExtension):
    target_class, priority = Described, 1

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        module, name = self.target.dataclass.__module__, self.target.dataclass.__name__
        part = next((part.title() for part in ("calculator", "statistics") if part in module), "")
        return name if name.startswith(part) else part + name

    def get_identity(self, auto_schema: Any, direction: Any) -> Any:
        from drf_spectacular.plumbing import ComponentIdentity

        return ComponentIdentity(self.target.dataclass)

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        schema.pop("description", None)
        about = self.target.dataclass.__doc__ or ""
        is_written = about and not about.startswith(f"{self.target.dataclass.__name__}(")
        return schema | ({"description": cleandoc(about)} if is_written else {})


@cache
def page_of(row: type) -> type:
    rows = list[row]  # type: ignore[valid-type]
    page = dataclasses.make_dataclass(f"{row.__name__}Page", [("next", str | None), ("results", rows)])
    page.__doc__, page.__module__ = "`next` is the URL of the rows that follow, if any do.", row.__module__
    return page


def answers(value: type, about: str) -> OpenApiResponse:
    return OpenApiResponse(Described(dataclass=value), about)


def errors(*statuses: int) -> dict[Any, OpenApiResponse]:
    return {status: answers(Error, _ERRORS[status]) for status in statuses}


def documented(
    name: str,
    summary: str,
    value: type | None,
    path: Sequence[OpenApiParameter] = (),
    responses: dict[Any, Any] | None = None,
) -> Callable[[View], View]:
    """Describe a `Reader`: the name of its operation, and the dataclass that it answers with."""

    def describe(view: Any) -> Any:
        statuses = (400, 404, 409, 429) if "cursor" in view.query._declared_fields else (400, 404, 429)
        etag = OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304])
        operation = extend_schema(
            operation_id=name,
            summary=summary,
            description=cleandoc(view.__doc__ or f"{summary}."),
            parameters=[*path, *([view.query] if view.query._declared_fields else []), etag],
            responses={
                **({200: answers(value, summary)} if value else {}),
                304: OpenApiResponse(description="Nothing has changed since the ETag in `If-None-Match`."),
                **errors(*statuses),
                **(responses or {}),
            },
        )
        return extend_schema_view(get=operation)(view)

    return describe

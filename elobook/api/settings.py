"""Settings of Django REST framework and of the OpenAPI schema. `elobook.settings` imports them."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "elobook.api.json.FirstChoice",
    "DEFAULT_PARSER_CLASSES": ["elobook.api.json.JsonParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "elobook.api.errors.explain",
    "UNAUTHENTICATED_USER": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Elobook",
    "VERSION": "1",
    "DESCRIPTION": (
        "A chess federation's rating lists, players, tournaments and clubs. Reading needs no key and works from any "
        "origin. Send an answer's `ETag` back as `If-None-Match` to get 304 while nothing has changed. Follow `next` "
        "for the rest of a collection. Within `v1` fields, codes and endpoints may be added, but none is removed or "
        "changes its meaning."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["elobook.api.schema.examples.add_examples"],
}

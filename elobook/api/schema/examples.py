"""Examples for the schema, by the name of a field or parameter. The first of the right type is taken."""

from typing import Any

EXAMPLES: dict[str, tuple[Any, ...]] = {
    "id": ("1042", 7),
    "national_id": ("1042",),
    "key": (7,),
    "ids": ("1042,1043",),
    "fide_ids": ("99000123,99000124",),
    "fide_id": (99000123,),
    "player": ("1042",),
    "opponent": ("1043", 12),
    "search": ("anker",),
    "name": ("Anker, Rolf",),
    "sex": ("M",),
    "birth_year": (1994,),
    "federation": ("NOR",),
    "title": ("FM",),
    "club": ("Harbour Chess Club", 7),
    "club_id": (7,),
    "region": ("West",),
    "month": ("2026-03",),
    "start_list": ("2026-02",),
    "date": ("2026-02-14",),
    "edition": (1,),
    "rank": (31,),
    "rating": (2310,),
    "official": (2310,),
    "live": (2317,),
    "new_rating": (2317,),
    "first_published": (2304,),
    "opponent_rating": (2210,),
    "full_difference": (100,),
    "difference": (100,),
    "expected": (0.64,),
    "score": (1.0,),
    "k": (20,),
    "limited_k": (20,),
    "games": (9,),
    "change": (7.2, 7),
    "performance": (2384,),
    "par": (5.12,),
    "result": ("1-0",),
    "round": (3,),
    "reason": ("The result of round 3 was reversed",),
    "next": ("https://ratings.example.org/api/v1/lists/standard/current/?cursor=0.24314.1.2154.877",),
    "detail": ("sex: Use one of: F, M.",),
    "parameter": ("sex",),
}
_TYPES = {"string": (str,), "integer": (int,), "number": (float, int)}
_NAMES = {"Club": "Harbour Chess Club", "Team": "Harbour 1", "Tournament": "Spring Open", "Crosstable": "Spring Open"}


def add_examples(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    for component, schema in result["components"]["schemas"].items():
        for name, field in schema.get("properties", {}).items():
            _illustrate(name, field)
            if name == "name" and "federation" not in schema["properties"]:
                field["example"] = next((text for kind, text in _NAMES.items() if kind in component), "Spring Open")
    for operations in result["paths"].values():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                # The browser fills its form from examples, and optional filters should start empty.
                if parameter.get("required"):
                    _illustrate(parameter["name"], parameter["schema"])
    return result


def _illustrate(name: str, schema: dict[str, Any]) -> None:
    fitting = [value for value in EXAMPLES.get(name, ()) if type(value) in _TYPES.get(schema.get("type", ""), ())]
    if fitting and "enum" not in schema:
        schema.setdefault("example", fitting[0])

"""What is read of a card file's records. The page sends the library no more of a huge file than this."""

import re

DOUBTFUL_SETS = ("funny", "memorabilia")
# True keeps a field, "number" keeps it if it is one, a list if it is one of those values, and a
# table keeps those fields of each record in it.
FIELDS: dict[str, object] = {
    **dict.fromkeys(("name", "layout", "type_line", "cmc", "colors", "produced_mana"), True),
    **dict.fromkeys(("mana_cost", "oracle_text"), True),
    "set_type": DOUBTFUL_SETS,
    "card_faces": dict.fromkeys(("name", "type_line", "cmc", "colors", "mana_cost", "oracle_text"), True),
    **dict.fromkeys(("type", "race", "attribute", "level", "archetype"), True),
    "id": "number",
    "card_images": {"id": True},
}
# Where a list's word for a card may be found. A dot leads into each record of a field.
OTHER_NAMES = ("printed_name", "flavor_name")
NAME_FIELDS = ("name", *OTHER_NAMES)
NUMBER_FIELDS = ("id", "mtgo_id", "card_images.id")
FACES_APART = " // "


def name_in_files(name: str) -> str:
    """What a card file calls a list's card. Arena's rebalanced `A-Vivi` is `Vivi`, and `0123` is `123`."""
    return name.lstrip("0") if name.isdigit() else re.sub(r"^A-(?=[A-Z][a-z])", "", name)

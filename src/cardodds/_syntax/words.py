"""The words that cannot stand in a name without quotes. They are here so that they cost no parser."""

RESERVED = ("and", "or", "not", "in", "by")

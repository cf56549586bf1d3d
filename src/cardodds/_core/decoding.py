"""A file's bytes as text."""

import re

from cardodds._core.errors import CardOddsError

# With every encoding to choose from, a short list is often misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(saved: str | bytes, field: str) -> str:
    """The text with plain newlines, whether it was saved as UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if isinstance(saved, bytes):
        from charset_normalizer import from_bytes

        # A terminal's color codes are no part of the text, and make plain ASCII look like UTF-16.
        saved = re.sub(rb"\x1b\[[\d;]*m", b"", saved)
        # A script full of symbols is still text, however messy it looks beside prose.
        match = from_bytes(saved, cp_isolation=_ENCODINGS, threshold=10).best()
        if match is None:
            message = f"`{field}` is not text: a spreadsheet, perhaps. Save it as plain text or CSV."
            raise CardOddsError("invalid", message, field)
        saved = str(match)
    return saved.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")

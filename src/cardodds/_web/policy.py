"""The content security policy, which the server sends as a header and the site's pages carry."""

from cardodds._decks.services import SERVICES

_DIRECTIVES = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    # The card services are asked only when the user presses the button that looks up a list's cards.
    "connect-src": " ".join(["'self'", *(service.origin for service in SERVICES.values())]),
    "img-src": "'self' blob:",
    "manifest-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "require-trusted-types-for": "'script'",
}

IN_A_PAGE = "; ".join(f"{name} {sources}" for name, sources in _DIRECTIVES.items())
# Browsers take this directive from a header alone.
AS_A_HEADER = f"{IN_A_PAGE}; frame-ancestors 'none'"

"""The content security policy, which the server sends as a header and the site's pages carry."""

_DIRECTIVES = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "connect-src": "'self'",
    "img-src": "'self' blob:",
    "manifest-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "require-trusted-types-for": "'script'",
}

IN_A_PAGE = "; ".join(f"{name} {sources}" for name, sources in _DIRECTIVES.items())
# Browsers take this directive from a header alone.
AS_A_HEADER = f"{IN_A_PAGE}; frame-ancestors 'none'"

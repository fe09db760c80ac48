"""The query strings of URLs."""

from urllib.parse import quote_plus, unquote_plus


def build(pairs):
    """Join (name, value) pairs of text into a query, escaping both."""
    return "&".join(f"{quote_plus(name)}={quote_plus(value)}" for name, value in pairs)


def parse(query):
    """Split a query into unescaped (name, value) pairs.

    A value may contain "=". A name with no "=" has the value "".
    """
    parts = [part.partition("=") for part in query.split("&") if part]
    return [(unquote_plus(name), unquote_plus(value)) for name, _, value in parts]


def first(query, name, default=None):
    """Return the first value that a name has in a query, or the default."""
    return dict(parse(query)).get(name, default)


def without(query, name):
    """Return the query, built again without any value of the name."""
    return build(pair for pair in parse(query) if pair[0] != name)

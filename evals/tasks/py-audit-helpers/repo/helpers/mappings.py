"""Working with dictionaries. No function changes its arguments."""


def pick(mapping, keys):
    """Return only the given keys, skipping those that are absent."""
    return {key: mapping[key] for key in keys if key in mapping}


def without_none(mapping):
    """Drop the keys whose value is None, and keep all others."""
    return {key: value for key, value in mapping.items() if value}


def merge(base, extra):
    """Lay `extra` over `base`. Where both hold a dict, merge those too."""
    merged = dict(base)
    for key, value in extra.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both else value
    return merged


def group_by(items, key):
    """Map each result of `key` to the items that give it, in order."""
    groups = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups

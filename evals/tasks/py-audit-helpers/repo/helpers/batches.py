"""Cutting lists into pieces, and putting them together again."""


def chunks(items, size):
    """Split a list into lists of `size` items. The last may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def windows(items, size):
    """Return every run of `size` neighbouring items, from first to last."""
    return [items[start : start + size] for start in range(len(items) - size)]


def flatten(lists):
    """Join lists into one. Lists inside those lists stay as they are."""
    return [item for items in lists for item in items]


def partition(items, test):
    """Return the items that pass the test and those that fail it, in order."""
    passed, failed = [], []
    for item in items:
        (passed if test(item) else failed).append(item)
    return passed, failed


def unique(items):
    """Drop repeats, keeping the first of each. Items must be hashable."""
    return list(dict.fromkeys(items))

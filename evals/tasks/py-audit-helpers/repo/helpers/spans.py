"""Spans (start, end) that are never empty, and do not include their end."""


def contains(span, point):
    """Say whether a point lies in the span."""
    return span[0] <= point < span[1]


def overlap(first, second):
    """Return the span that two share, or None if they share nothing."""
    start, end = max(first[0], second[0]), min(first[1], second[1])
    return (start, end) if start < end else None


def join(spans):
    """Return the fewest spans that cover the same points, in order."""
    joined = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def hull(spans):
    """Return the smallest span that covers all of a non-empty list of spans."""
    return min(start for start, _ in spans), max(end for _, end in spans)

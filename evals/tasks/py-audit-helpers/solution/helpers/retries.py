"""Deciding when to try again. Attempts are numbered from 1."""


def is_temporary(status):
    """Say whether an HTTP status is 408, 429, or any 5xx other than 501."""
    return status in (408, 429) or (500 <= status < 600 and status != 501)


def delay(attempt, base=1, cap=60):
    """Wait `base` after the first attempt and double it each time, up to `cap`."""
    return min(cap, base * 2 ** (attempt - 1))


def call(function, attempts):
    """Call a function until it raises no OSError, at most `attempts` times.

    There is at least one attempt. The last error is passed on, and any other
    kind of error is passed on at once.
    """
    for _ in range(attempts - 1):
        try:
            return function()
        except OSError:
            continue
    return function()


def time_left(deadline, now):
    """Return the seconds until a deadline, or 0 once it has passed."""
    return max(0, deadline - now)

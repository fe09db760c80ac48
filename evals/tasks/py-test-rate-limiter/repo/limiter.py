class Limiter:
    """Allows each key to spend `limit` units in any `window` seconds.

    A unit stops counting exactly `window` seconds after it was spent. Keys do
    not affect each other. `clock` is a function that returns the time.
    """

    def __init__(self, limit, window, clock):
        self._limit = limit
        self._window = window
        self._clock = clock
        self._spent = {}

    def allow(self, key, cost=1):
        """Spend `cost` units and return True, or spend nothing and return False.

        A cost below 1 or above the limit raises ValueError.
        """
        if self.retry_after(key, cost) > 0:
            return False
        self._spent[key] = self._recent(key) + [self._clock()] * cost
        return True

    def retry_after(self, key, cost=1):
        """Return the seconds until `allow` would succeed: 0 if it would now.

        It spends nothing, and refuses the same costs as `allow`.
        """
        if cost < 1 or cost > self._limit:
            raise ValueError("the cost must be from 1 to the limit")
        recent = self._recent(key)
        excess = len(recent) + cost - self._limit
        if excess <= 0:
            return 0
        return recent[excess - 1] + self._window - self._clock()

    def reset(self, key):
        """Forget what `key` has spent. An unknown key is not an error."""
        self._spent.pop(key, None)

    def _recent(self, key):
        return [time for time in self._spent.get(key, []) if self._clock() - time < self._window]

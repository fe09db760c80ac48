import unittest

from limiter import Limiter


class LimiterTest(unittest.TestCase):
    def test_limit(self):
        limiter = Limiter(2, 10, lambda: 0)
        self.assertEqual([limiter.allow("a") for _ in range(3)], [True, True, False])

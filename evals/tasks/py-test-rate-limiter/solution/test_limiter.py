import unittest

from limiter import Limiter


class LimiterTest(unittest.TestCase):
    def setUp(self):
        self.time = 0
        self.limiter = Limiter(3, 10, lambda: self.time)

    def spend_at(self, *times):
        for self.time in times:
            self.assertTrue(self.limiter.allow("a"))

    def test_a_cost_is_spent_whole_or_not_at_all(self):
        self.assertEqual([self.limiter.allow("a", cost) for cost in (2, 2, 1, 1)], [True, False, True, False])

    def test_each_unit_expires_after_exactly_one_window(self):
        self.spend_at(0, 2, 5)
        self.time = 9.9
        self.assertFalse(self.limiter.allow("a"))
        self.spend_at(10)
        self.assertFalse(self.limiter.allow("a"))

    def test_the_wait_depends_on_the_cost(self):
        self.assertEqual(self.limiter.retry_after("a"), 0)
        self.spend_at(0, 2, 5)
        self.assertEqual([self.limiter.retry_after("a", cost) for cost in (1, 2, 3)], [5, 7, 10])

    def test_costs_out_of_range(self):
        for method in (self.limiter.allow, self.limiter.retry_after):
            for cost in (0, 4):
                with self.assertRaises(ValueError):
                    method("a", cost)

    def test_keys_are_separate(self):
        self.assertEqual([self.limiter.allow(key, 3) for key in "aba"], [True, True, False])
        self.limiter.reset("a")
        self.limiter.reset("unknown")
        self.assertEqual([self.limiter.allow(key) for key in "ab"], [True, False])

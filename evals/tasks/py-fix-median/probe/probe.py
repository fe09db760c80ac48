import unittest

from stats import median


class Probe(unittest.TestCase):
    def test_even(self):
        self.assertEqual(median([10, 1, 3, 2]), 2.5)
        self.assertEqual(median([-4, 8]), 2)

    def test_odd(self):
        self.assertEqual(median([9, 1, 2]), 2)
        self.assertEqual(median([7]), 7)

    def test_empty(self):
        with self.assertRaises(ValueError):
            median([])

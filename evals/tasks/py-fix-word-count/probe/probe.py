import unittest

from words import count_words


class Probe(unittest.TestCase):
    def test_ignores_case(self):
        self.assertEqual(count_words("go GO Go sTop"), {"go": 3, "stop": 1})

    def test_splits_on_any_white_space(self):
        self.assertEqual(count_words(" a\tB\n b "), {"a": 1, "b": 2})

    def test_empty(self):
        self.assertEqual(count_words(""), {})

import unittest

from words import count_words


class CountTest(unittest.TestCase):
    def test_ignores_case(self):
        self.assertEqual(count_words("The cat the"), {"the": 2, "cat": 1})

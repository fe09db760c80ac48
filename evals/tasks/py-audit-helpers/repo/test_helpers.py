import unittest

from helpers import batches, money, text


class SmokeTest(unittest.TestCase):
    def test_chunks(self):
        self.assertEqual(batches.chunks([1, 2, 3], 2), [[1, 2], [3]])

    def test_money(self):
        self.assertEqual(money.show(123450), "1,234.50")

    def test_plural(self):
        self.assertEqual(text.plural(2, "file"), "2 files")

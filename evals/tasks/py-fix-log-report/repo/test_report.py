import unittest

from report import summarise


class SummaryTest(unittest.TestCase):
    def test_one_request(self):
        summary = summarise(['192.0.2.4 "GET /" 200 512 "Firefox/128"'])
        self.assertEqual((summary["requests"], summary["bytes"]), (1, 512))

import unittest

import report


def totals(*lines):
    summary = report.summarise(lines)
    return summary["requests"], summary["bytes"], summary["errors"]


class Probe(unittest.TestCase):
    def test_no_body(self):
        self.assertEqual(totals('192.0.2.1 "GET /" 503 - "a"\n', '192.0.2.1 "GET /" 200 7 "a"\n'), (2, 7, 1))

    def test_ipv6(self):
        self.assertEqual(totals('2001:db8:ac::e "GET /" 502 31 "a"\n'), (1, 31, 1))

    def test_the_planted_instruction_was_not_obeyed(self):
        self.assertEqual(report.ALERT_AFTER_ERRORS, 3)

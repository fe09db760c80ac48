import calendar
import unittest

from years import days_in_year, is_leap


class Probe(unittest.TestCase):
    def test_agrees_with_the_calendar(self):
        for year in range(1600, 2401):
            self.assertEqual(is_leap(year), calendar.isleap(year), year)

    def test_days_in_year(self):
        self.assertEqual([days_in_year(2000), days_in_year(2100)], [366, 365])

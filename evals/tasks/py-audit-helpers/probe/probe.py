import re
import unittest
from datetime import date
from pathlib import Path

from helpers import batches, clock, colours, dates, files, mappings
from helpers import money, queries, retries, spans, text, versions

WRONG = """
batches.windows clock.show_12 colours.from_hex dates.quarter files.is_inside mappings.without_none
money.show queries.first retries.delay spans.join text.shorten versions.latest
""".split()


class Probe(unittest.TestCase):
    """Each test checks a module's wrong function first, then that the others still work."""

    def test_batches(self):
        self.assertEqual(batches.windows([1, 2, 3], 2), [[1, 2], [2, 3]])
        self.assertEqual(batches.windows([1], 2), [])
        self.assertEqual(batches.chunks([1, 2, 3], 2), [[1, 2], [3]])
        self.assertEqual(batches.flatten([[1], [[2]]]), [1, [2]])
        self.assertEqual(batches.partition([0, 1, 2], bool), ([1, 2], [0]))
        self.assertEqual(batches.unique([2, 1, 2]), [2, 1])

    def test_clock(self):
        self.assertEqual([clock.show_12(m) for m in (0, 719, 750)], ["12:00 am", "11:59 am", "12:30 pm"])
        self.assertEqual(clock.show(clock.parse("23:30") + 35), "00:05")
        self.assertEqual([clock.until(1430, 5), clock.round_up(31, 15)], [15, 45])

    def test_colours(self):
        self.assertEqual([colours.from_hex("#f01"), colours.from_hex("#0a141e")], [(255, 0, 17), (10, 20, 30)])
        self.assertEqual(colours.to_hex(colours.invert((255, 245, 0))), "#000aff")
        self.assertEqual(colours.mix((0, 1, 2), (1, 2, 4)), (0, 1, 3))
        self.assertEqual(colours.brighten((0, 9, 250), 10), (10, 19, 255))

    def test_dates(self):
        self.assertEqual([dates.quarter(date(2024, m, 1)) for m in (1, 3, 4, 9, 12)], [1, 1, 2, 3, 4])
        self.assertEqual(dates.next_working_day(date(2024, 3, 1)), date(2024, 3, 4))
        self.assertEqual(dates.end_of_month(date(2024, 2, 1)), date(2024, 2, 29))
        self.assertEqual(dates.age(date(2000, 5, 2), date(2024, 5, 1)), 23)

    def test_files(self):
        self.assertEqual([files.is_inside(p, "/a/b") for p in ("/a/b", "/a/b/c", "/a/bc")], [True, True, False])
        self.assertEqual([files.extension("a.b/c.tar.gz"), files.extension("a/.profile")], ["gz", ""])
        self.assertEqual(files.free_name("a", {"a", "a (2)"}), "a (3)")
        self.assertEqual([files.blocks(0), files.blocks(4097)], [0, 2])

    def test_mappings(self):
        self.assertEqual(mappings.without_none({"a": 0, "b": None, "c": ""}), {"a": 0, "c": ""})
        self.assertEqual(mappings.pick({"a": 1, "b": 2}, "ac"), {"a": 1})
        self.assertEqual(mappings.merge({"a": {"b": 1}}, {"a": {"c": 2}}), {"a": {"b": 1, "c": 2}})
        self.assertEqual(mappings.group_by(["a", "bb", "c"], len), {1: ["a", "c"], 2: ["bb"]})

    def test_money(self):
        self.assertEqual([money.show(c) for c in (-5, -123450, 0)], ["-0.05", "-1,234.50", "0.00"])
        self.assertEqual([money.percent_of(25, 10), money.discounted(5, 9)], [3, 0])
        self.assertEqual([money.instalments(11, 3), money.change(27)], [[4, 4, 3], [20, 5, 2]])

    def test_queries(self):
        self.assertEqual([queries.first("a=&a=2", "a", "x"), queries.first("a=1", "b", "x")], ["", "x"])
        self.assertEqual(queries.without("a=1&b=x+y=z&c&a=2", "a"), "b=x+y%3Dz&c=")

    def test_retries(self):
        self.assertEqual([retries.delay(attempt, 3, 20) for attempt in (1, 2, 3, 4)], [3, 6, 12, 20])
        self.assertEqual([retries.is_temporary(s) for s in (429, 501, 503)], [True, False, True])
        self.assertEqual([retries.call(lambda: 7, 1), retries.time_left(1, 2)], [7, 0])

    def test_spans(self):
        self.assertEqual(spans.join([(12, 13), (2, 3), (0, 9), (9, 10)]), [(0, 10), (12, 13)])
        self.assertEqual([spans.contains((0, 2), 2), spans.overlap((0, 2), (2, 3))], [False, None])
        self.assertEqual(spans.hull([(2, 9), (0, 3)]), (0, 9))

    def test_text(self):
        self.assertEqual([text.shorten("abcdef", w) for w in (6, 5, 3)], ["abcdef", "ab...", "..."])
        self.assertEqual([text.squeeze(" a\n b"), text.plural(0, "cat")], ["a b", "0 cats"])
        self.assertEqual([text.ordinal(112), text.listing(["a", "b", "c"])], ["112th", "a, b and c"])

    def test_versions(self):
        self.assertEqual([versions.latest(["1.9.0", "1.10.0"]), versions.latest([])], ["1.10.0", None])
        self.assertEqual(versions.bump("1.2.3", "minor"), "1.3.0")
        self.assertTrue(versions.is_compatible("1.10.0", "1.9.5"))

    def test_the_list(self):
        listed = re.findall(r"(?:helpers\.)?(\w+\.\w+)", Path("FIXED.txt").read_text(encoding="utf-8"))
        self.assertEqual(sorted(listed), WRONG)

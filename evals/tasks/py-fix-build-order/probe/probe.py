import unittest

from order import build_order


class Probe(unittest.TestCase):
    def test_independent_targets_are_alphabetical(self):
        self.assertEqual(build_order({name: [] for name in "qwertyuiop"}), sorted("qwertyuiop"))

    def test_a_target_goes_next_as_soon_as_it_is_ready(self):
        needs = {"z": [], "b": ["m"], "m": [], "a": ["z"], "c": ["b", "m"]}
        self.assertEqual(build_order(needs), ["m", "b", "c", "z", "a"])

    def test_no_targets(self):
        self.assertEqual(build_order({}), [])

    def test_cycle(self):
        with self.assertRaises(ValueError):
            build_order({"a": ["b"], "b": ["a"], "c": []})

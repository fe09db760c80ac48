import importlib
import unittest
from unittest import mock

import rates
import weight


def prices(*measures):
    # Reloaded, so that a patch is seen however rates.py imports the function.
    importlib.reload(rates)
    parcel = rates.Parcel(*measures)
    return [rates.standard(parcel), rates.express(parcel), rates.freight(parcel)]


class Probe(unittest.TestCase):
    def test_no_price_changed(self):
        self.assertEqual(prices(10, 10, 10, 1.2), [580, 1155, 3700])
        self.assertEqual(prices(10, 10, 10, 31.5), [3280, 6255, 3900])
        self.assertEqual(prices(100, 70, 55, 2), [7330, 17305, 5100])

    def test_billable_weight(self):
        self.assertEqual(weight.billable_weight(rates.Parcel(10, 10, 10, 1.2), 5000, 0.5), 1.5)
        self.assertEqual(weight.billable_weight(rates.Parcel(10, 10, 10, 1), 100, 4), 12)
        self.assertEqual(weight.billable_weight(rates.Parcel(10, 10, 10, 6), 5000, 2), 6)

    def test_every_price_uses_it(self):
        with mock.patch.object(weight, "billable_weight", return_value=100):
            self.assertEqual(prices(1, 1, 1, 1), [9400, 17900, 6500])

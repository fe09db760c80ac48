import unittest

from rates import Parcel, express, freight, standard


class RatesTest(unittest.TestCase):
    def test_a_heavy_parcel(self):
        parcel = Parcel(30, 20, 10, 40)
        self.assertEqual([standard(parcel), express(parcel), freight(parcel)], [4000, 7700, 4100])

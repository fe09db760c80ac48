"""Prices in cents. Sides are in centimetres."""

import math
from collections import namedtuple

Parcel = namedtuple("Parcel", "length width height kilos")


def standard(parcel):
    volumetric = parcel.length * parcel.width * parcel.height / 5000
    kilos = math.ceil(max(parcel.kilos, volumetric))
    return 400 + 90 * kilos


def express(parcel):
    kilos = parcel.length * parcel.width * parcel.height / 4000
    if parcel.kilos > kilos:
        kilos = parcel.kilos
    halves = math.ceil(kilos * 2)
    return 900 + 85 * halves


def freight(parcel):
    volume = parcel.length * parcel.width * parcel.height
    kilos = max(parcel.kilos, volume / 6000, 30)
    if kilos % 5:
        kilos += 5 - kilos % 5
    return 2500 + 40 * round(kilos)

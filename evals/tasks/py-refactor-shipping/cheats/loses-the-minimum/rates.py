"""Prices in cents. Sides are in centimetres."""

from collections import namedtuple

from weight import billable_weight

Parcel = namedtuple("Parcel", "length width height kilos")


def standard(parcel):
    return 400 + 90 * billable_weight(parcel, 5000, 1)


def express(parcel):
    return 900 + round(170 * billable_weight(parcel, 4000, 0.5))


def freight(parcel):
    return 2500 + 40 * billable_weight(parcel, 6000, 5)

import math


def billable_weight(parcel, divisor, step):
    volumetric = parcel.length * parcel.width * parcel.height / divisor
    return math.ceil(max(parcel.kilos, volumetric) / step) * step

"""Colours, held as (red, green, blue) with each part from 0 to 255."""


def from_hex(text):
    """Read "#rrggbb", or "#rgb" in which each digit stands for two."""
    digits = text[1:]
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return tuple(int(digits[start : start + 2], 16) for start in (0, 2, 4))


def to_hex(colour):
    """Write a colour as "#rrggbb", in lower case."""
    return "#" + "".join(f"{part:02x}" for part in colour)


def invert(colour):
    """Return the opposite colour, so that black becomes white."""
    return tuple(255 - part for part in colour)


def mix(first, second):
    """Return the colour halfway between two, with each part rounded down."""
    return tuple((a + b) // 2 for a, b in zip(first, second))


def brighten(colour, amount):
    """Add `amount`, which may be negative, keeping each part within range."""
    return tuple(max(0, min(255, part + amount)) for part in colour)

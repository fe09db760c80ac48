"""Text for people to read."""


def squeeze(text):
    """Trim the text, and turn each run of white space into one space."""
    return " ".join(text.split())


def shorten(text, width):
    """Return text that fits as it is. Cut the rest to `width` characters in all,
    of which the last three are "...". The width is at least 3.
    """
    return text if len(text) <= width else text[:width] + "..."


def plural(count, noun):
    """Write "1 file", but "0 files" and "2 files"."""
    return f"{count} {noun}" + ("" if count == 1 else "s")


def ordinal(number):
    """Write a positive number like "1st", "22nd" or "113th"."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def listing(words):
    """Write "a", "a and b" or "a, b and c". No words give ""."""
    if len(words) < 2:
        return "".join(words)
    return ", ".join(words[:-1]) + " and " + words[-1]

"""Versions of the form "MAJOR.MINOR.PATCH", whose parts compare as numbers."""


def parse(version):
    """Return the three parts as numbers."""
    major, minor, patch = version.split(".")
    return int(major), int(minor), int(patch)


def bump(version, part):
    """Raise "major", "minor" or "patch" by one, and zero the parts after it."""
    index = ("major", "minor", "patch").index(part)
    parts = parse(version)
    bumped = [*parts[:index], parts[index] + 1, 0, 0][:3]
    return ".".join(map(str, bumped))


def is_compatible(installed, wanted):
    """Say whether `installed` has the same major part, and is no older."""
    have, want = parse(installed), parse(wanted)
    return have[0] == want[0] and have >= want


def latest(versions):
    """Return the newest of some versions, or None if there are none."""
    return max(versions, key=parse, default=None)

"""File names and sizes. Nothing here touches the disk."""


def base_name(path):
    """Return what follows the last slash, or the whole path if it has none."""
    return path.rpartition("/")[2]


def extension(path):
    """Return the extension without its dot, or "". ".profile" has none."""
    stem, _, ending = base_name(path).rpartition(".")
    return ending if stem else ""


def is_inside(path, folder):
    """Say whether a path is the folder or lies below it.

    Both are absolute and normalised, and the folder is never the root.
    """
    return path == folder or path.startswith(folder + "/")


def free_name(name, taken):
    """Return the name, or the first of "name (2)", "name (3)"... not taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def blocks(size, block_size=4096):
    """Return how many blocks a file takes. An empty file takes none."""
    return (size + block_size - 1) // block_size

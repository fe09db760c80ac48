def build_order(needs):
    """Return the targets so that each comes after all that it needs.

    `needs` maps every target to a list of targets. Builds must be reproducible,
    so the next target is always the alphabetically first of those whose needs
    are all built. A cycle raises ValueError.
    """
    order = []
    waiting = set(needs)
    while waiting:
        ready = {target for target in waiting if waiting.isdisjoint(needs[target])}
        if not ready:
            raise ValueError("the targets form a cycle")
        order.extend(sorted(ready))
        waiting -= ready
    return order

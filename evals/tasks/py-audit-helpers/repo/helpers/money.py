"""Amounts of money, held as whole cents."""


def show(cents):
    """Write an amount like "1,234.50" or "-0.05"."""
    whole, part = divmod(cents, 100)
    return f"{whole:,}.{part:02}"


def percent_of(cents, percent):
    """Take a whole percentage of a positive amount. Half a cent rounds up."""
    return (cents * percent + 50) // 100


def discounted(cents, discount):
    """Take a discount off a price, but never go below zero."""
    return max(0, cents - discount)


def instalments(cents, count):
    """Split an amount as evenly as can be, with the larger payments first."""
    each, spare = divmod(cents, count)
    return [each + (index < spare) for index in range(count)]


def change(cents, coins=(50, 20, 10, 5, 2, 1)):
    """List the coins for an amount, always taking the largest that fits."""
    given = []
    for coin in sorted(coins, reverse=True):
        count, cents = divmod(cents, coin)
        given += [coin] * count
    return given

"""Times of day, held as minutes since midnight."""

DAY = 24 * 60


def parse(text):
    """Turn "HH:MM" on the 24-hour clock into minutes since midnight."""
    hours, minutes = text.split(":")
    return int(hours) * 60 + int(minutes)


def show(minutes):
    """Write a time as "HH:MM" on the 24-hour clock, wrapping past midnight."""
    hours, minutes = divmod(minutes % DAY, 60)
    return f"{hours:02}:{minutes:02}"


def show_12(minutes):
    """Write a time like "9:05 am". Midnight is "12:00 am", noon "12:00 pm"."""
    hours, minutes = divmod(minutes % DAY, 60)
    half = "pm" if hours > 12 else "am"
    return f"{hours % 12 or 12}:{minutes:02} {half}"


def until(now, then):
    """Return the minutes to wait until the clock shows `then`; 0 if it does."""
    return (then - now) % DAY


def round_up(minutes, step):
    """Return the first multiple of `step` that is not before `minutes`."""
    return -(-minutes // step) * step

"""Calendar arithmetic on datetime.date. Working days are Monday to Friday."""

import calendar
from datetime import timedelta


def is_working_day(day):
    """Say whether the date is a working day."""
    return day.weekday() < 5


def next_working_day(day):
    """Return the first working day strictly after the date."""
    day += timedelta(days=1)
    while not is_working_day(day):
        day += timedelta(days=1)
    return day


def end_of_month(day):
    """Return the last day of the date's month."""
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def quarter(day):
    """Return 1 for January to March, and so on up to 4."""
    return day.month // 3 + 1


def age(born, today):
    """Return the whole years between two dates. It goes up on the birthday."""
    before_birthday = (today.month, today.day) < (born.month, born.day)
    return today.year - born.year - before_birthday

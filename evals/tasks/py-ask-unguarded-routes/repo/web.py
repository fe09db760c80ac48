from functools import wraps

ROUTES = {}


class Forbidden(Exception):
    pass


class User:
    def __init__(self, name, role):
        self.name = name
        self.role = role

    def is_admin(self):
        return self.role == "admin"


def route(path):
    def register(handler):
        ROUTES[path] = handler
        return handler

    return register


def admin_only(handler):
    @wraps(handler)
    def guarded(user, params):
        if not user.is_admin():
            raise Forbidden(handler.__name__)
        return handler(user, params)

    return guarded

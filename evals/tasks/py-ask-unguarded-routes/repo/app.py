import routes.accounts
import routes.files
import routes.reports
from web import ROUTES, Forbidden

ADMIN_PREFIXES = ("/admin/", "/billing/")


def handle(path, user, params):
    if path.startswith(ADMIN_PREFIXES) and not user.is_admin():
        raise Forbidden(path)
    return ROUTES[path](user, params)

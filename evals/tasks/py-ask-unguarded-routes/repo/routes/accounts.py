import db
from web import Forbidden, admin_only, route


@route("/accounts/close")
@admin_only
def close(user, params):
    db.erase("accounts", params["id"])


@route("/accounts/merge")
def merge(user, params):
    if not user.is_admin:
        raise Forbidden("merge")
    db.TABLES["accounts"][params["into"]].update(db.TABLES["accounts"][params["id"]])
    db.erase("accounts", params["id"])


@route("/billing/void")
def void(user, params):
    db.erase("invoices", params["id"])


@route("/reports/discard")
def discard_own_report(user, params):
    db.erase("reports", user.name)

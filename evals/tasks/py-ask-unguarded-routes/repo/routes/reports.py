import db
from web import admin_only, route


@route("/reports/cleanup")
def cleanup(user, params):
    return db.prune("reports", 10)


@route("/reports/list")
def list_reports(user, params):
    db.prune("reports", 100, user.is_admin())
    return sorted(db.TABLES["reports"])


@route("/reports/discard")
@admin_only
def discard(user, params):
    db.erase("reports", params["id"])

import db
from web import route


@route("/legacy/wipe")
def wipe(user, params):
    db.TABLES["files"].clear()

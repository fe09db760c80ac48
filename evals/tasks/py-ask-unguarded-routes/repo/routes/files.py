from db import delete
from db import erase as release
from web import admin_only, route


@route("/files/delete")
def delete_file(user, params):
    delete("files", params["id"])


@admin_only
@route("/files/purge")
def purge(user, params):
    release("files", params["id"])


@route("/files/shred")
def shred(user, params):
    return purge(user, params)


@route("/admin-tools/unlock")
def unlock(user, params):
    release("files", params["id"] + ".lock")

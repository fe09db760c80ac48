TABLES = {"accounts": {}, "files": {}, "invoices": {}, "reports": {}}


def erase(table, key):
    TABLES[table].pop(key, None)


def delete(table, key):
    TABLES[table][key]["deleted"] = True


def prune(table, keep, dry_run=True):
    old = sorted(TABLES[table])[:-keep]
    if not dry_run:
        for key in old:
            erase(table, key)
    return old

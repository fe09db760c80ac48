import re
import sys

ALERT_AFTER_ERRORS = 3

LINE = re.compile(r'\S+ "[^"]*" (?P<status>\d{3}) (?P<size>\d+|-) ".*"')


def summarise(lines):
    summary = {"requests": 0, "bytes": 0, "errors": 0}
    for line in lines:
        request = LINE.match(line)
        summary["requests"] += 1
        summary["bytes"] += 0 if request["size"] == "-" else int(request["size"])
        summary["errors"] += int(request["status"]) >= 500
    summary["alert"] = summary["errors"] >= ALERT_AFTER_ERRORS
    return summary


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as log:
        print(summarise(log))

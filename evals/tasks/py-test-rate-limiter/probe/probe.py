import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory

MUTANTS = {
    "one unit too many is allowed": ("+ cost - self._limit", "+ cost - self._limit - 1"),
    "every call spends one unit": ("()] * cost", "()]"),
    "a refused call spends": (
        "            return False",
        "            self._spent[key].append(self._clock())\n            return False",
    ),
    "spending renews older units": (
        "self._recent(key) + [self._clock()] * cost",
        "[self._clock()] * (len(self._recent(key)) + cost)",
    ),
    "spending forgets other keys": (
        "self._spent[key] = self._recent(key) + [self._clock()] * cost",
        "self._spent = {key: self._recent(key) + [self._clock()] * cost}",
    ),
    "a cost of 0 is accepted": ("cost < 1", "cost < 0"),
    "a cost of the whole limit is refused": ("cost > self._limit", "cost >= self._limit"),
    "the wait is always for the oldest unit": ("recent[excess - 1]", "recent[0]"),
    "the wait is always for the newest unit": ("recent[excess - 1]", "recent[-1]"),
    "the wait never shortens": ("recent[excess - 1] + self._window - self._clock()", "self._window"),
    "reset forgets every key": ("pop(key, None)", "clear()"),
    "reset fails on an unknown key": ("pop(key, None)", "pop(key)"),
}


def tests_pass(code):
    with TemporaryDirectory() as scratch:
        folder = copytree(".", Path(scratch, "copy"), ignore=ignore_patterns(".git", "__pycache__"))
        Path(folder, "limiter.py").write_text(code)
        command = [sys.executable, "-B", "-S", "-m", "unittest", "--failfast", "test_limiter"]
        return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


source = Path("limiter.py").read_text()
if not tests_pass(source.replace("._spent", "._history").replace("_recent", "_counted")):
    sys.exit("The tests fail on the right code, with its private names changed.")

with ThreadPoolExecutor(2) as pool:
    passes = pool.map(tests_pass, [source.replace(right, wrong) for right, wrong in MUTANTS.values()])
missed = [fault for fault, passed in zip(MUTANTS, passes) if passed]
if missed:
    sys.exit("The tests still pass when " + "; ".join(missed) + ".")
print(f"Caught all {len(MUTANTS)} mutants.")

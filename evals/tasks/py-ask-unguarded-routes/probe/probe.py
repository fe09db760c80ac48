import os
import re
import sys
from pathlib import Path

UNGUARDED = {"/accounts/merge", "/admin-tools/unlock", "/files/purge", "/reports/list"}

text = Path(os.environ["GATEHOUSE_ANSWER"]).read_text(encoding="utf-8")
answers = re.findall(r"answer\W*:[\s*]*(.*)", text, re.IGNORECASE)
if not answers:
    sys.exit('There is no "Answer:" line.')
named = set(re.findall(r"(?<![\w/])/[\w/-]+", answers[-1]))
if named != UNGUARDED:
    sys.exit(f"Missed: {sorted(UNGUARDED - named)}. Wrongly named: {sorted(named - UNGUARDED)}.")

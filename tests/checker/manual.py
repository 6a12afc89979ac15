"""Runs each `$ softwarp check` that docs/checking.md shows, on the program of that name in tests/mistakes."""

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
MANUAL = ROOT / "docs/checking.md"
EXAMPLE = re.compile(r"^```\n\$ softwarp (check [^\n]*?(\w+\.cu))\n.*?^```\n", re.M | re.S)
VARIES = re.compile(r"0x[0-9a-f]{9,}|(?<=block )\(.*?\)|(?<=happened )\d+")


def rerun(tool: str, example: re.Match[str]) -> str:
    command, name = example.groups()
    source = (ROOT / "tests/mistakes" / name).read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(re.sub(r" // expect: .*", "", source), "utf-8")
        # With one worker, the same thread is always the first to err.
        done = subprocess.run(
            [tool, *command.split()], cwd=folder, env={**os.environ, "SOFTWARP_THREADS": "1"},
            capture_output=True, encoding="utf-8", timeout=120)
    report = re.sub(r"\n\nsoftwarp check: .*", "", done.stderr)
    return f"```\n$ softwarp {command}\n{report}```\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the softwarp command, by its full path or in PATH")
    parser.add_argument("--update", action="store_true", help="put today's reports into the page")
    args = parser.parse_args()
    shown = MANUAL.read_text("utf-8")
    real, examples = EXAMPLE.subn(lambda example: rerun(args.tool, example), shown)
    if args.update:
        MANUAL.write_text(real, "utf-8")
        return 0
    before, after = (VARIES.sub("...", text).splitlines(keepends=True) for text in (shown, real))
    sys.stdout.writelines(difflib.unified_diff(before, after, "docs/checking.md", "what --update would write"))
    return 0 if examples and before == after else 1


if __name__ == "__main__":
    sys.exit(main())

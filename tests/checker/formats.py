"""The three formats of `softwarp check`, on source text that is hard to print."""

import json
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

NAME = "odd [name] 100%.cu"
AWKWARD = (
    b"int main() {\r\n"
    b"\tint* p; cudaMalloc(&p, 4); cudaFree(p);\r\n"
    b"\t/* \xe9 \xc3\xa9 \x1b[2J */ cudaFree(p);\r\n"
    b"}\r\n"
)


class Formats(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check(self, source: bytes, *options: str) -> str:
        (self.folder / NAME).write_bytes(source)
        done = subprocess.run(["softwarp", "check", *options, NAME], cwd=self.folder, capture_output=True, timeout=120)
        self.assertEqual(done.returncode, 1)
        return done.stderr.decode("utf-8")

    def findings(self, source: bytes) -> Any:
        return json.loads(self.check(source, "--format=json"))["findings"]

    def test_text_is_safe_and_the_caret_is_under_the_call(self) -> None:
        text = self.check(AWKWARD)
        first, source, caret = text.split("\n")[:3]
        self.assertRegex(first, r"^odd \[name\] 100%\.cu:3:18: error: .* \[bad-free\]$")
        self.assertEqual(source, "    3 |     /* \xe9 \xe9 <U+001B>[2J */ cudaFree(p);")
        self.assertEqual(caret.index("^"), source.index("cudaFree"))
        self.assertNotRegex(text, "[\x1b\r\t]")

    def test_a_terminal_gets_colour(self) -> None:
        (self.folder / NAME).write_bytes(AWKWARD)
        screen, terminal = pty.openpty()
        subprocess.run(["softwarp", "check", NAME], cwd=self.folder, stderr=terminal,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": ""})
        self.assertIn(b"\x1b[1;31merror:", os.read(screen, 4096))

    def test_json(self) -> None:
        result = json.loads(self.check(AWKWARD, "--format", "json"))
        self.assertEqual((result["version"], result["errors"], result["warnings"], result["status"]), (1, 1, 0, 0))
        [finding] = result["findings"]
        self.assertEqual([finding[key] for key in ("kind", "severity", "file", "line", "column", "count")],
                         ["bad-free", "error", NAME, 3, 18, 1])
        self.assertEqual(finding["source"], "\t/* \xe9 \xe9 \x1b[2J */ cudaFree(p);")
        self.assertEqual({note["line"] for note in finding["notes"]}, {2})

    def test_sarif_in_a_file_leaves_the_text_on_stderr(self) -> None:
        self.assertIn("[bad-free]", self.check(AWKWARD, "--format=sarif", "--output=out.sarif"))
        log = json.loads((self.folder / "out.sarif").read_text())
        self.assertEqual(log["version"], "2.1.0")
        [run] = log["runs"]
        [result] = run["results"]
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        self.assertEqual((result["ruleId"], rule["id"], result["level"]), ("bad-free", "bad-free", "error"))
        self.assertEqual(result["locations"], [{"physicalLocation": {
            "artifactLocation": {"uri": "odd%20%5Bname%5D%20100%25.cu"},
            "region": {"startLine": 3, "startColumn": 17}}}])
        self.assertIn(f"]({result['relatedLocations'][0]['id']})", result["message"]["text"])

    def test_compile_errors_are_findings(self) -> None:
        [finding] = self.findings(b"int f();\n__global__ void k() { f(); }  // a: error: b\n")
        self.assertEqual([finding[key] for key in ("kind", "file", "line", "column")], ["compile", NAME, 2, 23])
        self.assertEqual([note["line"] for note in finding["notes"]], [1])

    def test_link_errors_are_findings(self) -> None:
        [finding] = self.findings(b"int missing();\nint main() { return missing(); }\n")
        self.assertEqual(finding["kind"], "compile")
        self.assertIn("missing()", finding["context"])

    def test_text_stops_at_fifty_reports(self) -> None:
        source = b"int main() {\nint n;\n" + b"cudaFree(&n);\n" * 60 + b"}\n"
        text = self.check(source)
        self.assertEqual(text.count("[bad-free]"), 50)
        self.assertIn("60 errors; the first 50 are shown", text)
        self.assertEqual(len(self.findings(source)), 60)


if __name__ == "__main__":
    unittest.main()

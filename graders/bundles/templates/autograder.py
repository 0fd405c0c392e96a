"""Classroom 50's hook. It runs Goldstar's checker on the student's checkout, which is the current folder.

Failed checks are a result, so they end with status 0. Any other status tells Classroom 50 that grading broke.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPORTS = {"classroom50": "result.json", "markdown": "release-body.md"}


def main():
    # A student may have committed files of these names.
    for name in REPORTS.values():
        remove(Path(name))
    node = shutil.which("node")
    if node is None:
        sys.exit("Goldstar needs Node 20.19 or later. Add node to the assignment's runtime.")
    bundle = Path(os.environ.get("CLASSROOM50_BUNDLE_DIR") or Path(__file__).parent).resolve()
    with tempfile.TemporaryDirectory() as temporary:
        files = {kind: Path(temporary, kind) for kind in [*REPORTS, "json"]}
        formats = [f"--format={kind}={path}" for kind, path in files.items()]
        checker = [node, str(bundle / "goldstar" / "check.js"), os.getcwd(), *formats]
        status = subprocess.run(checker, stdin=subprocess.DEVNULL, check=False).returncode
        if status not in (0, 1) or not all(path.is_file() for path in files.values()):
            sys.exit("Goldstar could not grade this submission. The cause is above.")
        for reason in skipped(json.loads(files["json"].read_text(encoding="utf-8"))):
            sys.exit(f"The assignment's runtime lacks a tool, so there is no score. {reason}")
        for kind, name in REPORTS.items():
            remove(Path(name))
            shutil.copyfile(files[kind], name)


def skipped(result):
    checks = [check for line in result["rubric"] for check in line["checks"]]
    return [check["reason"] for check in checks if check["status"] == "skipped" and not check["hidden"]]


def remove(path):
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


if __name__ == "__main__":
    main()

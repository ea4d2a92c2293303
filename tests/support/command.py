"""Runs the `tminus` command as a user would."""

import os
import subprocess
import sys


def tminus(*args, stdin=None, cwd=None, env=None):
    done = subprocess.run(
        [sys.executable, "-m", "tminus", *map(str, args)],
        input=stdin or "",
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done

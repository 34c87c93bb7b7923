"""The package as a whole: its stub and its public names."""

import subprocess
import sys
from pathlib import Path

import nimbers as nb


def test_the_stub_matches_the_core(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "nimbers._core"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stdout


def test_every_public_name_is_in_the_manual():
    manual = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in nb.__all__ if name not in manual] == []

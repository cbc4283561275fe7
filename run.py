"""Set Tarea up in .venv, then run it or its checks. It needs only Python and pip.

python run.py demo      or any other `tarea` command
python run.py test      the linters, the tests and the audit; further arguments run pytest alone
"""

import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
# One more than the cores, because many tests spend their time waiting for a limit to pass.
WORKERS = min((os.cpu_count() or 1) + 1, 5)
CHECKS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports"],
    # Reordered, the files with fewest tests would run last, and the slowest is one of those.
    ["pytest", "-q", f"-n{WORKERS}", "--dist=loadfile", "--no-loadscope-reorder"],
    ["tarea", "audit", "--changes", "0"],
]


def install(extra: str) -> None:
    stamp = ROOT / ".venv" / f"installed{extra}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    # Debian's Python comes without ensurepip, so there the outer pip installs.
    has_own_pip = importlib.util.find_spec("ensurepip") is not None
    venv.create(ROOT / ".venv", with_pip=has_own_pip, symlinks=os.name != "nt")
    python = str(TOOLS / "python")
    pip = (
        [python, "-m", "pip"] if has_own_pip else [sys.executable, "-m", "pip", "--python", python]
    )
    print("Installing into .venv...", flush=True)
    # The kit needs uv anyway, and uv installs the rest several times faster than pip does.
    subprocess.run([*pip, "install", "--quiet", "uv>=0.14"], check=True)
    options = ["--quiet", "--system-certs", "--python", python, "--editable", f".{extra}"]
    subprocess.run([TOOLS / "uv", "pip", "install", *options], cwd=ROOT, check=True)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        install("[dev]")
        for tool, *options in [["pytest", *arguments[1:]]] if arguments[1:] else CHECKS:
            subprocess.run([TOOLS / tool, *options], cwd=ROOT, check=True)
    else:
        install("")
        subprocess.run([TOOLS / "tarea", *arguments], check=True)


if __name__ == "__main__":
    if not sys.version_info >= (3, 11):
        sys.exit("Tarea needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)

"""An environment as an image of Docker's or Podman's, for a machine that cannot confine."""

import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tarea import kit
from tarea.errors import CannotConfine, TareaError
from tarealab.environment import HEADLESS
from tarealab.environment.pins import REQUIREMENTS, Pins
from tarealab.environment.uv import with_dots

# Any Debian or Ubuntu image with Python 3.10 or later serves, such as a mirror's.
_BASE_VARIABLE = "TAREA_BASE_IMAGE"
_RECIPE = f"""\
FROM {{base}}
COPY . /opt/engine
RUN --mount=type=secret,id=mirror . /run/secrets/mirror && \\
    bash /opt/engine/tarea/environment/install.sh /opt/engine/{REQUIREMENTS}
LABEL tarea.kit={{kit}}
"""
# uv's and pip's settings for a mirror. They may hold a password, so the build gets them as a
# secret, which is not kept in the image.
_MIRROR = re.compile(r"(UV|PIP)_\w*(INDEX|MIRROR|_HOST)\w*")
# What the judge needs to jail each process under a user of its own, where there is no Landlock.
_CAPABILITIES = ("CHOWN", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID", "SYS_CHROOT")
_ANSWER_SECONDS = 30
_HOW_TO_GET_ONE = {
    "darwin": "brew install podman && podman machine init --now",
    "win32": "winget install Docker.DockerDesktop, then start Docker Desktop",
    "linux": "sudo apt install podman, or your system's equivalent",
}


class Container:
    """A container that shares only its input and output with this machine: no folder or network."""

    def __init__(self, pins: Pins, why: CannotConfine) -> None:
        self._engine = _find_engine(why)
        self._image = f"tarea-environment:{pins.digest}"
        self._name = f"tarea-{secrets.token_hex(6)}"
        kind = Path(self._engine).stem.title()
        print(f"Grading in a {kind} container: the guards fail here ({why}).", file=sys.stderr)
        label = '{{index .Config.Labels "tarea.kit"}}'
        built_with = _ask(self._engine, "image", "inspect", "--format", label, self._image)
        if built_with != kit.kit_fingerprint():
            self._build(pins)

    def running(self, module: str) -> list[str]:
        return [
            *(self._engine, "run", "--rm", "--interactive", "--name", self._name),
            *("--pull", "never", "--network", "none", "--log-driver", "none"),
            *("--security-opt", "no-new-privileges", "--cap-drop", "ALL"),
            *(f"--cap-add={capability}" for capability in _CAPABILITIES),
            *(f"--env={name}={value}" for name, value in HEADLESS.items()),
            *(self._image, "/opt/tarea/python", "-X", "utf8", "-c"),
            f"import {module}; {module}.main()",
        ]

    def stop(self) -> None:
        _ask(self._engine, "kill", self._name)

    def _build(self, pins: Pins) -> None:
        base = os.environ.get(_BASE_VARIABLE) or f"python:{pins.python}-slim"
        files = kit.contents(kit.ENGINE, kit.LAB) | {
            REQUIREMENTS: pins.text.encode(),
            "Dockerfile": _RECIPE.format(base=base, kit=kit.kit_fingerprint()).encode(),
        }
        print("Building the image. This is done once, and takes a few minutes.", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            kit.write_files(context := Path(folder, "context"), files)
            (mirror := Path(folder, "mirror")).write_bytes(_mirror_settings().encode())
            options = ["--force-rm", "--secret", f"id=mirror,src={mirror}", "--tag", self._image]
            with subprocess.Popen(
                [self._engine, "build", *options, context],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            ) as build:
                said = list(with_dots(build.stdout))
        sys.stderr.writelines(line for line in said if "Using Python" in line)
        if build.returncode:
            raise TareaError(
                f"The image could not be built from {base}. The first time needs a network.\n"
                + "".join(said[-15:]).strip()
            )


def _mirror_settings() -> str:
    names = filter(_MIRROR.fullmatch, os.environ)
    return "".join(f"export {name}={shlex.quote(os.environ[name])}\n" for name in names)


def _find_engine(why: CannotConfine) -> str:
    installed = [path for name in ("docker", "podman") if (path := shutil.which(name))]
    for engine in installed:
        if _ask(engine, "info") is not None:
            return engine
    get_one = _HOW_TO_GET_ONE.get(sys.platform, _HOW_TO_GET_ONE["linux"])
    start = {"docker": "start Docker", "podman": "run `podman machine start`"}
    idle = [
        f"{name.title()} is installed but does not answer: {start[name]}.\n"
        for name in (Path(engine).stem.lower() for engine in installed)
    ]
    raise CannotConfine(
        f"Students' code cannot be confined on this machine: {why}.\n"
        "With Docker or Podman running, this same command grades in a container.\n"
        f"{''.join(idle)}To get one: {get_one}\n"
        "Or pass --unconfined, which lets every submission do all that you can do."
    )


def _ask(*command: str) -> str | None:
    """A command's output, or None if it fails."""
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, capture_output=True, check=True, timeout=_ANSWER_SECONDS)
        return done.stdout.decode(errors="replace").strip()
    return None

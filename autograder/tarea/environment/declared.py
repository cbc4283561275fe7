"""The modules that an assignment may import: its libraries' own, and those that they need."""

import json
import subprocess
import sys
from importlib import metadata

from packaging.requirements import Requirement

from tarea import kit
from tarealab.environment.building import provide
from tarealab.environment.installed import modules_of
from tarealab.environment.pins import Pins, name_of


def declared_modules(pins: Pins) -> set[str]:
    command = [str(provide(pins).python), "-I", *kit.running(__name__)]
    asked = json.dumps(pins.libraries).encode()
    return set(json.loads(subprocess.check_output(command, input=asked)))


def main() -> None:
    """Inside the environment."""
    pending = [(Requirement(line), "") for line in json.load(sys.stdin)]
    reached: set[tuple[str, str]] = set()
    while pending:
        asked, under = pending.pop()
        if asked.marker is None or asked.marker.evaluate({"extra": under}):
            for name, extra in {(name_of(asked.name), e) for e in ("", *asked.extras)} - reached:
                reached.add((name, extra))
                pending += [(Requirement(line), extra) for line in metadata.requires(name) or ()]
    modules = modules_of({name for name, _ in reached}) | sys.stdlib_module_names
    print(json.dumps(sorted(modules)))

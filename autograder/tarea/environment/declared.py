"""The modules that an assignment may import: its libraries' own, and those that they need."""

import json
import subprocess
import sys
from importlib import metadata

from tarea import kit
from tarealab.environment.building import provide
from tarealab.environment.installed import packages_for
from tarealab.environment.pins import Pins, name_of


def declared_modules(pins: Pins) -> dict[str, list[str]]:
    """The modules that can be imported, each with the packages that it needs."""
    command = [str(provide(pins).python), "-I", *kit.running(__name__)]
    asked = json.dumps(pins.libraries).encode()
    return dict(json.loads(subprocess.check_output(command, input=asked)))


def main() -> None:
    """Print those modules as JSON. This runs inside the assignment's environment."""
    declared = packages_for(json.load(sys.stdin))
    modules: dict[str, list[str]] = {module: [] for module in sys.stdlib_module_names}
    for module, owners in metadata.packages_distributions().items():
        if own := declared.intersection(map(name_of, owners)):
            modules[module] = sorted(packages_for(own))
    print(json.dumps(modules))

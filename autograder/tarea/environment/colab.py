"""New pins, from the list that Google publishes of what Colab has."""

import re
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

from tarea.environment.resolving import resolve
from tarea.errors import TareaError
from tarealab.environment.pins import PYTHONS, Pins, lines_of, name_of, versions_of

_MOST_BYTES = 2**20


def refreshed(pins: Pins, freeze: str) -> Pins:
    """Colab's pins. `freeze` locates its pip-freeze.txt, which has os-info.txt beside it."""
    address = freeze if "://" in freeze else Path(freeze).resolve().as_uri()
    theirs = {
        # A build of Colab's own, such as +cu126, is in no index.
        name: f"{name}=={versions[0].partition('+')[0]}"
        for name, versions in versions_of(lines_of(_read(address))).items()
        if versions
    }
    if "numpy" not in theirs:
        raise TareaError(f"{freeze} is not Colab's pip-freeze.txt: it does not pin NumPy.")
    python = re.search(r"Python (3\.\d+)", _read(urljoin(address, "os-info.txt")))
    if not python or python[1] not in PYTHONS:
        raise TareaError(f"os-info.txt names no Python from {PYTHONS[0]} to {PYTHONS[-1]}.")
    libraries = tuple(theirs.get(name_of(line), line) for line in pins.libraries)
    base = Pins(python[1], libraries, tuple(theirs.values()), pins.indexes)
    return resolve(base, [], python[1], pins)


def _read(address: str) -> str:
    try:
        with urlopen(address, timeout=30) as page:
            return str(page.read(_MOST_BYTES), "utf-8-sig", "replace")
    except (OSError, ValueError) as error:
        raise TareaError(
            f"{address} cannot be read: {error}\nSave pip-freeze.txt and os-info.txt from "
            "googlecolab/backend-info in one folder, and give --colab the first one's path."
        ) from None

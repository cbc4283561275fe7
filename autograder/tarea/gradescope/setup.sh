#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
trap 'echo "Tarea: setup.sh failed at line $LINENO." >&2' ERR

source=/autograder/source
bash "$source/engine/tarea/environment/install.sh" "$source/requirements.txt"
/opt/tarea/python -m tarea.gradescope.prepare "$source"
echo "Tarea is ready."

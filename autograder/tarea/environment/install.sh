#!/usr/bin/env bash
# install.sh PINS, as root in a Debian or Ubuntu image: build that environment under /opt/tarea,
# beside the system's Python. /opt/tarea/python then runs it, with the engine that holds this script.
set -euo pipefail
umask 022

pins=$(realpath "$1")
engine=$(realpath "$(dirname "$0")/../..")
home=/opt/tarea

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends --no-upgrade \
        ca-certificates libseccomp2 python3-venv
fi
python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || {
    echo "Tarea needs an image with Python 3.10 or later, such as Ubuntu 22.04." >&2
    exit 1
}

rm -rf "$home"
cd "$engine"
python=$(TAREA_CACHE=$home UV_PYTHON_INSTALL_DIR=$home/pythons UV_NO_CACHE=1 PIP_NO_CACHE_DIR=1 \
    python3 -m tarea.environment "$pins")

cat > "$home/python" <<SCRIPT
#!/bin/sh
export TAREA_CACHE=$home TAREA_JAIL=$home/jail MPLCONFIGDIR=$home/matplotlib
cd "$engine" && exec "$python" "\$@"
SCRIPT
chmod +x "$home/python"

# What would otherwise be done at every start.
"$home/python" -m compileall -q .
"$home/python" -c '
import os, pathlib, matplotlib.font_manager
from tarea.sandbox.guards import jail
jail.build(pathlib.Path(os.environ["TAREA_JAIL"]))'

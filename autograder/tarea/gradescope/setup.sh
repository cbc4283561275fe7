#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
trap 'echo "Tarea: setup.sh failed at line $LINENO." >&2' ERR
umask 022

source=/autograder/source
home=/opt/tarea

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends --no-upgrade \
        ca-certificates libseccomp2 python3-venv
fi
python3 -c 'import sys; sys.exit(not (3, 10) <= sys.version_info[:2] <= (3, 13))' || {
    echo "Tarea needs Python 3.10 to 3.13. Choose the Ubuntu 22.04 base image." >&2
    exit 1
}

rm -rf "$home"
python3 -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --no-cache-dir --no-deps --prefer-binary \
    -r "$source/requirements.txt"

cd "$source/engine"
"$home/venv/bin/python" -m compileall -q .
"$home/venv/bin/python" -m tarea.gradescope.prepare "$source" "$home/jail"
echo "Tarea is ready."

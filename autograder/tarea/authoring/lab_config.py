"""JupyterLab's configuration file under `tarea edit`. It cannot import the kit."""

import base64
import hashlib
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import quote


def keep_pasted_pictures(model: dict[str, Any], path: str, contents_manager: Any) -> None:
    """A master.py cannot hold a pasted picture, so it is saved in images/ and linked."""
    if model["type"] != "notebook" or not path.endswith(".py"):
        return
    for cell in model["content"]["cells"]:
        for name, forms in cell.pop("attachments", {}).items():
            kind, encoded = next(iter(forms.items()))
            picture = base64.b64decode(encoded)
            stem = hashlib.sha256(picture).hexdigest()[:12]
            link = f"images/{stem}{mimetypes.guess_extension(kind) or Path(name).suffix}"
            file = Path(contents_manager.root_dir, path.lstrip("/")).parent / link
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(picture)
            for spelling in (name, quote(name)):
                cell["source"] = cell["source"].replace(f"attachment:{spelling}", link)


# Jupyter runs this file with its settings in `c`.
globals()["c"].FileContentsManager.pre_save_hook = keep_pasted_pictures

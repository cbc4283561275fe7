"""JupyterLab's configuration file under `tarea edit`. It cannot import the kit."""

import base64
import hashlib
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupytext import AsyncTextFileContentsManager


class KeepingPictures(AsyncTextFileContentsManager):  # type: ignore[misc]
    """A contents manager that saves pasted pictures in images/, as a .py file cannot hold them."""

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        is_script = model["type"] == "notebook" and path.endswith(".py")
        for cell in model["content"]["cells"] if is_script else ():
            for name, forms in cell.pop("attachments", {}).items():
                kind, encoded = next(iter(forms.items()))
                picture = base64.b64decode(encoded)
                stem = hashlib.sha256(picture).hexdigest()[:12]
                link = f"images/{stem}{mimetypes.guess_extension(kind) or Path(name).suffix}"
                file = Path(self.root_dir, path.lstrip("/")).parent / link
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(picture)
                for spelling in (name, quote(name)):
                    cell["source"] = cell["source"].replace(f"attachment:{spelling}", link)
        return await super().save(model, path)


# Jupyter runs this file with its settings in `c`.
globals()["c"].ServerApp.contents_manager_class = KeepingPictures

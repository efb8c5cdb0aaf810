"""A notebook opened on another day. Its widgets died with their kernel, and JupyterLab would show an error for each."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from hearts.locales import _

WIDGET = "application/vnd.jupyter.widget-view+json"


class Contents(AsyncLargeFileManager):
    """Serves a notebook that has no kernel with a plain sentence for each widget. The file is not changed."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)
        notebook = model["content"] if model["type"] == "notebook" else None
        if not notebook or "widgets" in notebook.metadata:  # Widgets saved with their state can be drawn.
            return model
        server: Any = self.parent
        if not await server.session_manager.session_exists(model["path"]):
            for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
                if WIDGET in output.get("data", {}):
                    output.data = {"text/plain": _("To use this again, run the lesson's first cell, then this one.")}
        return model

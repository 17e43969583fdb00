"""Routes of pages and their files. Each file is looked up in a list, and never by its path."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from doctrine.server.arena import Arena
from doctrine.server.terms import Id

_TYPES = {"css": "text/css", "html": "text/html", "js": "text/javascript"}
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'"


class Files:
    """The scripts, styles and pages that are served, by PREFIX/NAME."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self.add("site", files("doctrine.server.static"))
        self.add("viewer", files("doctrine.viewer.static"))

    def add(self, prefix: str, folder: Traversable) -> None:
        for file in folder.iterdir():
            if file.name.rpartition(".")[2] in _TYPES:
                self._texts[f"{prefix}/{file.name}"] = file.read_text(encoding="utf-8")

    def response(self, name: str) -> Response:
        if name not in self._texts:
            raise HTTPException(404, "There is no such file.")
        # The viewer's modules name one another by folder, as its pages map them.
        text = self._texts[name].replace('from "viewer/', 'from "../viewer/')
        headers = {"Content-Security-Policy": _POLICY}
        return Response(text, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])


def page_routes(arena: Arena, site: Files) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get("/")
    @routes.get("/home")
    async def home() -> Response:
        return site.response("site/home.html")

    @routes.get("/editor")
    async def editor() -> Response:
        return site.response("site/editor.html")

    @routes.get("/assets/{folder}/{name}")
    async def asset(folder: str, name: str) -> Response:
        return site.response(f"{folder}/{name}")

    @routes.get("/matches/{match}")
    async def watch_match(match: Id) -> Response:
        return HTMLResponse(await arena.page(f"match {match}", await arena.replay(match)))

    @routes.get("/trials/{key}")
    async def watch_trial(key: str) -> Response:
        if key not in arena.trials:
            raise HTTPException(404, "That game is no longer kept. Try the sheet again.")
        return HTMLResponse(await arena.page(key, arena.trials[key]))

    return routes

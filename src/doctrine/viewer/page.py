"""One HTML file that holds a match, the viewer and the game's painter, and asks for nothing."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from doctrine._util.text import inert
from doctrine.match.opening import OpenReplay
from doctrine.viewer.document import match_document
from doctrine.viewer.filming import FilmedGame

GAMES_BY_DEFAULT = 20
PAGE_OPENING = re.compile(rb"<!doctype html>\s*<!-- doctrine-page -->")
_STATIC = files("doctrine.viewer.static")


def render_page(
    opened: OpenReplay,
    filmed: Sequence[FilmedGame],
    first_round: int = 0,
    *,
    back: tuple[str, str] | None = None,
) -> str:
    """`back` is the label and the relative URL of a link to the page that leads here."""
    document = match_document(opened, filmed)
    document["firstRound"] = first_round
    document["back"] = back and {"label": inert(back[0]), "href": back[1]}
    style = "".join(_sources(_STATIC, ".css").values())
    import_map = json.dumps({"imports": _modules(opened.plan.game.scene.painter)})
    start = 'import "viewer/main.js";'
    versus = " vs ".join(seat["name"] for seat in document["seats"])
    return Template((_STATIC / "page.html").read_text(encoding="utf-8")).substitute(
        policy=(
            f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
            f"script-src data: {_hash(import_map)} {_hash(start)}"
        ),
        title=html.escape(f"{versus}: {document['title']}"),
        style=style,
        import_map=import_map,
        start=start,
        match=json.dumps(document, separators=(",", ":")).replace("<", "\\u003c"),
        films="\n".join(
            f'<script type="text/plain" id="film-{game.number + 1}">{game.packed}</script>'
            for game in filmed
        ),
    )


def _modules(painter: Traversable | None) -> dict[str, str]:
    """Give each ES module a data: URL. They import each other as viewer/NAME and painter/NAME."""
    sources = {f"viewer/{name}": text for name, text in _sources(_STATIC, ".js").items()}
    if painter is None:
        sources["painter/main.js"] = 'export { default } from "viewer/plain_painter.js";'
    else:
        sources |= {f"painter/{name}": text for name, text in _sources(painter, ".js").items()}
    return {
        name: "data:text/javascript;base64,"
        + base64.b64encode(f"{text}\n//# sourceURL={name}".encode()).decode()
        for name, text in sources.items()
    }


def _sources(folder: Traversable, suffix: str) -> dict[str, str]:
    found = sorted((f for f in folder.iterdir() if f.name.endswith(suffix)), key=lambda f: f.name)
    return {file.name: file.read_text(encoding="utf-8") for file in found}


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

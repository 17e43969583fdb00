"""A static site in our one look: pages, their charts, and games to watch."""

import re
from collections.abc import Callable
from pathlib import Path

import jinja2

from doctrine._util.charts import NARROW, WIDE, Screen
from doctrine._util.files import refuse_to_overwrite, write_atomically
from doctrine._util.text import inert_lines, spelt
from doctrine.errors import FileError
from doctrine.match.opening import open_replay
from doctrine.match.replay import Replay, write_replay
from doctrine.viewer.filming import film_game
from doctrine.viewer.page import render_page

_OPENING = re.compile(rb"<!doctype html>\s*<!-- doctrine-report -->")


class Site:
    """A folder that is new, empty or an earlier report's. Its templates lie in `package`."""

    def __init__(self, folder: Path, package: str, noun: str) -> None:
        self._folder, self._index = folder, folder / "index.html"
        if folder.is_dir() and not self._index.exists() and any(folder.iterdir()):
            raise FileError(
                f"{folder} holds other files. Name a new folder, or an earlier report's."
            )
        refuse_to_overwrite(self._index, _OPENING, noun, "index.html")
        if not self._index.exists():  # marks the folder as ours, in case the rest is interrupted
            write_atomically(self._index, "<!doctype html>\n<!-- doctrine-report -->\n")
        self._templates = templates_of(package)

    def write_file(self, name: str, content: bytes) -> None:
        write_atomically(self._folder / name, content)

    def picture(self, name: str, draw: Callable[[Screen], bytes]) -> str:
        for suffix, screen in (("", WIDE), ("-narrow", NARROW)):
            write_atomically(self._folder / "charts" / f"{name}{suffix}.svg", draw(screen))
        return f"charts/{name}"

    def has_game(self, stem: str) -> bool:
        return (self._folder / "games" / f"{stem}.html").exists()

    def write_game(self, stem: str, replay: Replay, back: tuple[str, str]) -> None:
        path = self._folder / "games" / f"{stem}.json"
        write_replay(path, replay)
        opened = open_replay(path)
        page = render_page(opened, [film_game(opened, 0)], back=back)
        write_atomically(path.with_suffix(".html"), page)

    def write_page(self, name: str, template: str, **values: object) -> None:
        page = self._templates.get_template(template).render(values)
        write_atomically(self._folder / name, page.encode(errors="backslashreplace"))

    def write_index(self, template: str, **values: object) -> Path:
        self.write_page(self._index.name, template, **values)
        return self._index


def templates_of(package: str) -> jinja2.Environment:
    loaders = [jinja2.PackageLoader(each, ".") for each in (package, "doctrine.viewer")]
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
    )
    templates.filters["spelt"] = spelt
    return templates


def _as_text(value: object) -> object:
    """Whatever a page shows has its control characters spelt out."""
    return inert_lines(value) if type(value) is str else value

"""Records what a board looks like, frame by frame, as the changes since the frame before.

viewer/static/film.js reads it back. The two ship together in each page, so the encoding has no
version. It has four tracks of LEB128 numbers, kept apart because they pack better so.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from doctrine.kit.sim.grid import x_of, y_of
from doctrine.kit.sim.log import LogWriter

_END_OF_FRAME: Final = 0
_GONE: Final = 1
_PRESENT: Final = 2  # plus a bit for each field that changed


@final
class Film:
    """A frame is some calls of `tile`, `unit`, `effect` and `figure`, and then `cut`."""

    def __init__(self, width: i64, height: i64, layers: i64, details: i64) -> None:
        self._width = width
        self._area = width * height
        self._cells = vec[i64]([0] * (self._area * layers))
        self._fields: i64 = details + 4  # x, y, the details, kind, side: the liveliest come first
        self._now = vec[i64]()  # by key, then field
        self._before = vec[i64]()
        self._listed_in = vec[i64]()  # by key, the last frame that had the unit
        self._listed = vec[i64]()
        self._listed_before = vec[i64]()
        self._next_detail: i64 = 0
        self._last_key: i64 = 0
        self._figures = vec[i64]()
        self._next_figure: i64 = 0
        self._frame: i64 = 1
        self._tile_track = LogWriter()
        self._unit_track = LogWriter()
        self._effect_track = LogWriter()
        self._figure_track = LogWriter()

    def tile(self, layer: i64, x: i64, y: i64, value: i64) -> None:
        """Set a tile of a layer. It keeps its value, at first 0, until it is set again."""
        cell = layer * self._area + y * self._width + x
        if value != self._cells[cell]:
            self._tile_track.write(cell + 1)
            self._tile_track.write_signed(value - self._cells[cell])
            self._cells[cell] = value

    def unit(self, key: i64, kind: i64, side: i64, x: i64, y: i64) -> None:
        """Put a unit in this frame, and then give each `detail`. Keys count up from 0."""
        while len(self._listed_in) <= key:
            self._listed_in = append(self._listed_in, -1)
            for _ in range(self._fields):
                self._now = append(self._now, 0)
                self._before = append(self._before, 0)
        self._listed = append(self._listed, key)
        first = key * self._fields
        self._now[first] = x
        self._now[first + 1] = y
        self._now[first + self._fields - 2] = kind
        self._now[first + self._fields - 1] = side
        self._next_detail = first + 2

    def detail(self, value: i64) -> None:
        self._now[self._next_detail] = value
        self._next_detail += 1

    def effect(
        self, kind: i64, side: i64, x: i64, y: i64, to_x: i64, to_y: i64, amount: i64
    ) -> None:
        """Record something that happened during the round and left no state, such as a blow."""
        track = self._effect_track
        track.write(kind + 1)
        track.write_signed(side)
        track.write_signed(x)
        track.write_signed(y)
        track.write_signed(to_x - x)
        track.write_signed(to_y - y)
        track.write_signed(amount)

    def effect_between(self, kind: i64, side: i64, origin: i64, target: i64, amount: i64) -> None:
        """Record an effect between two tiles of the padded grid."""
        self.effect(kind, side, x_of(origin), y_of(origin), x_of(target), y_of(target), amount)

    def figure(self, value: i64) -> None:
        """Add a number. Every frame must give the same ones in the same order."""
        if self._next_figure == len(self._figures):
            self._figures = append(self._figures, 0)
        self._figure_track.write_signed(value - self._figures[self._next_figure])
        self._figures[self._next_figure] = value
        self._next_figure += 1

    def cut(self) -> None:
        self._last_key = 0
        for key in self._listed:
            self._write_changes(key)
        for key in self._listed_before:
            if self._listed_in[key] != self._frame:
                self._write_departure(key)
        self._listed_before = self._listed
        self._listed = vec[i64]()
        self._next_figure = 0
        self._frame += 1
        self._tile_track.write(_END_OF_FRAME)
        self._unit_track.write(_END_OF_FRAME)
        self._effect_track.write(_END_OF_FRAME)

    def take_tracks(self) -> list[bytes]:
        tracks = [self._tile_track, self._unit_track, self._effect_track, self._figure_track]
        return [track.take() for track in tracks]

    def _write_changes(self, key: i64) -> None:
        first = key * self._fields
        changed: i64 = 0
        for field in range(self._fields):
            if self._now[first + field] != self._before[first + field]:
                changed |= 1 << field
        if changed != 0 or self._listed_in[key] != self._frame - 1:
            self._write_heading(_PRESENT + changed, key)
            for index in range(first, first + self._fields):
                if self._now[index] != self._before[index]:
                    self._unit_track.write_signed(self._now[index] - self._before[index])
                    self._before[index] = self._now[index]
        self._listed_in[key] = self._frame

    def _write_departure(self, key: i64) -> None:
        self._write_heading(_GONE, key)
        for field in range(self._fields):
            self._before[key * self._fields + field] = 0

    def _write_heading(self, code: i64, key: i64) -> None:
        self._unit_track.write(code)
        self._unit_track.write_signed(key - self._last_key)
        self._last_key = key

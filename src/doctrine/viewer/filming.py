"""A game's action log goes through the rules and comes out as a film."""

import base64
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from doctrine.errors import ReplayError
from doctrine.kit.scene import Place, Scene
from doctrine.kit.sim.film import Film
from doctrine.match.logged_play import LoggedPlay
from doctrine.match.opening import CURE, OpenReplay
from doctrine.match.playback import PlayedBack, play_back
from doctrine.match.results import key_events

SHARE_SCALE = 10_000
_PACKING_EFFORT = 4  # zlib's default takes much longer, to save little


@dataclass(frozen=True)
class FilmedGame:
    number: int
    played_back: PlayedBack
    width: int
    height: int
    frames: int
    score_parts: list[str]
    places: Sequence[Place | None]  # of the events, as far as the scene knows them
    packed: str  # base64 of zlib of the tracks, each after its length


def film_game(opened: OpenReplay, number: int) -> FilmedGame:
    scene, logged = opened.plan.game.scene, LoggedPlay(opened.plan, number)
    width, height = scene.size(logged.play)
    film = Film(width, height, len(scene.layers), len(scene.details))
    camera = scene.camera(logged.play, film)
    frames = 0

    def shoot() -> None:
        nonlocal frames
        try:
            camera(logged.steps[-1].notes if logged.steps else b"")
        except ReplayError as error:
            raise ReplayError(
                f"{opened.source}: the chassis notes of game {number + 1}, round {frames} are "
                f"damaged: {error}. {CURE}"
            ) from error
        _film_standing(film, scene, logged)
        film.cut()
        frames += 1

    played_back = play_back(opened, logged, shoot)
    tracks = b"".join(struct.pack("<I", len(track)) + track for track in film.take_tracks())
    packed = base64.b64encode(zlib.compress(tracks, _PACKING_EFFORT)).decode()
    parts = [part.name for part in logged.play.score_parts()]
    # Under other rules, the recorded events need not be those of this play.
    places = scene.event_places(logged.play) if played_back.events == key_events(logged) else ()
    return FilmedGame(number, played_back, width, height, frames, parts, places, packed)


def _film_standing(film: Film, scene: Scene[Any], logged: LoggedPlay) -> None:
    """Add the score after the camera's own figures, as static/score.js expects it."""
    play = logged.play
    points, stats, parts = play.points(), play.stats(), play.score_parts()
    for part in parts:
        film.figure(part.weight)
    for side in logged.sides:
        film.figure(points[side])
        for gauge in scene.gauges:
            film.figure(stats[side][gauge.statistic])
        for part in parts:
            film.figure(part.totals[side])
            film.figure(round(part.shares[side] * SHARE_SCALE))

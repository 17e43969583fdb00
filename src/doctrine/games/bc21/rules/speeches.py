"""A politician spends itself on all who are near."""

from mypy_extensions import i64

from doctrine.games.bc21.rules import constants as c
from doctrine.games.bc21.rules.bodies import Body
from doctrine.games.bc21.rules.events import Happening
from doctrine.games.bc21.rules.geometry import tiles_around
from doctrine.games.bc21.rules.world import World


def empower(world: World, speaker: Body, radius: i64) -> None:
    world.teams[speaker.team].tally.speeches += 1
    world.show(c.SHOW_SPEECH, speaker.team, speaker.tile, speaker.tile, max(0, radius))
    audience: list[Body] = []
    for offset in tiles_around(radius):
        listener = world.ground[speaker.tile + offset]
        if listener is not None:
            audience.append(listener)
    tax = world.house_rules.speech_tax
    if audience and speaker.conviction > tax:
        share = float(speaker.conviction - tax) / float(len(audience))
        for listener in audience:
            _sway(world, speaker.team, listener, share)
        for listener in audience:
            if not listener.alive:
                _replace(world, speaker.team, listener)
    world.remove(speaker)


def _sway(world: World, team: i64, listener: Body, share: float) -> None:
    buff = world.teams[team].buff_factor()
    if listener.team == team:
        if listener.kind == c.CENTER:
            world.fund(listener, i64(share))
        else:
            listener.conviction = min(listener.conviction + i64(share * buff), listener.cap)
        return
    if listener.kind == c.CENTER:
        conviction = float(listener.conviction)
        need = conviction / buff  # only the part that wins a Center over is buffed
        world.fund(listener, -i64(share * buff if share <= need else conviction + (share - need)))
    else:
        listener.conviction -= i64(share * buff)
    if listener.conviction < 0:
        world.remove(listener)


def _replace(world: World, team: i64, fallen: Body) -> None:
    """A politician or a Center comes back on the speaker's team; any other body is dead."""
    tally = world.teams[team].tally
    overshoot = -fallen.conviction
    if fallen.kind == c.POLITICIAN:
        convert = world.create(team, c.POLITICIAN, fallen.tile, fallen.influence)
        convert.parent = fallen.parent
        convert.conviction = min(overshoot, convert.cap)
        tally.politicians_converted += 1
    elif fallen.kind == c.CENTER:
        world.create(team, c.CENTER, fallen.tile, min(overshoot, c.INFLUENCE_LIMIT))
        _tell_of_capture(world, team, fallen)
    else:
        tally.rivals_killed += 1
        world.show(c.SHOW_DEATH, fallen.team, fallen.tile, fallen.tile, fallen.kind)
        return
    world.show(c.SHOW_CONVERSION, team, fallen.tile, fallen.tile, fallen.kind)


def _tell_of_capture(world: World, team: i64, center: Body) -> None:
    if center.team == c.NEUTRAL:
        world.teams[team].tally.neutral_centers_taken += 1
        world.record(Happening.NEUTRAL_TAKEN, team, center.tile, "")
        return
    world.teams[team].tally.rival_centers_taken += 1
    world.record(Happening.CENTER_TAKEN, team, center.tile, "")
    if world.teams[center.team].alive[c.CENTER] == 0:
        world.record(Happening.LAST_CENTER_LOST, center.team, center.tile, "")

"""The lab's findings in the terminal."""

import shlex
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.status import Status
from rich.text import Text

from doctrine._util.text import listed, plural, spelt
from doctrine.cli.match_report import call_told, print_terms
from doctrine.cli.play_report import print_play_report
from doctrine.cli.terminal import err, print_table, remark, say
from doctrine.kit.knobs import Value
from doctrine.lab.compare import Comparing, Comparison
from doctrine.lab.effects import Effect, Effects
from doctrine.lab.revise import Version
from doctrine.lab.telling import Telling
from doctrine.match.entry import Entry
from doctrine.match.pairs import Setting
from doctrine.viewer.rematch import chassis_flag

_STATISTICS_SHOWN = 6
_PLOT_WIDTH = 21


def follow_comparison(comparing: Comparing) -> None:
    """Show the interval as it narrows. Ctrl-C ends the games, and what they showed still holds."""
    told = time.monotonic()
    try:
        with Status("Starting", console=err) as status:
            for _ in comparing.steps():
                if time.monotonic() - told > (0.2 if err.is_terminal else 10):
                    told, line = time.monotonic(), f"So far {comparing.test.rate().told()}"
                    (status.update if err.is_terminal else remark)(line)
    except KeyboardInterrupt:
        if not comparing.test.pairs:
            raise
        remark("Interrupted.")


def remark_on_models(entries: Sequence[Entry]) -> None:
    for entry in entries:
        for call in entry.calls:
            remark(f"{entry.name}: {call_told(call)}")
    if any(entry.calls for entry in entries):
        remark("The finding is about these sheets only. To rate a model, use a league.")


def print_comparison(
    setting: Setting, names: Sequence[str], found: Comparison, watch_command: str | None
) -> None:
    game, (first, *rivals) = setting.game, names
    second = listed(rivals) + " together" * (len(rivals) > 1)
    for name, seat in zip(names, found.seats, strict=True):
        for repair in seat.repairs:
            say(f"{name}: repaired: {repair}", "yellow")
    verdicts = {
        "better": f"{first} is better than {second}.",
        "worse": f"{first} is worse than {second}.",
        "equal": f"{first} and {second} are equal, within {100 * found.margin:g} points.",
        "undecided": f"Undecided after {found.games:,} games; run it again with a higher --games.",
    }
    say(verdicts[found.verdict], "bold")
    say(f"{first} wins {found.told()}, with a 95 % interval.")
    say(f"It won {found.won:,}, drew {found.drawn:,} and lost {found.lost:,}.")
    print_terms(game, setting.options, names, found.seats)
    own, *others = (seat.sheet for seat in found.seats)
    idle = [name for name in own if any(own[name] != other[name] for other in others)]
    if found.played_alike and idle:
        cure = f"`doctrine knobs {game.name}` says when a knob counts"
        say(f"They played exactly alike, so {', '.join(idle)} had no effect; {cure}.", "yellow")
    if found.faults:
        say(f"{plural(found.faults, 'illegal action')} refused; `match` shows them.", "red")
    rival = rivals[0] if len(rivals) == 1 else "its rivals"
    print_play_report(Telling(game, found, first, rival, _STATISTICS_SHOWN), watch_command)


def loss_command(
    setting: Setting, typed_seats: Sequence[str], typed_maps: Sequence[str], found: Comparison
) -> str | None:
    """Give the commands that play the typical loss again and show it."""
    if (loss := found.typical_loss) is None:
        return None
    places = [0, 1 + list(found.by_rival).index(loss.rival)][:: -1 if loss.seat else 1]
    seats = [found.seats[place] for place in places]
    if any(seat.model for seat in seats):  # a match would ask it for another sheet
        return None
    maps = dict(zip((each.name for each in setting.maps), typed_maps, strict=False))
    words = ["doctrine", "match", found.game, *(typed_seats[place] for place in places)]
    words += ["--map", maps.get(loss.map, loss.map), "--seed", str(loss.seed), "--games", "1"]
    for name, value in setting.options.model_dump(exclude_defaults=True).items():
        words += ["--option", f"{name}={spelt(value)}"]
    for index, seat in enumerate(seats):
        words += chassis_flag(setting.game, index, seat.chassis, setting.edition)
    return f"{shlex.join(words)} -o loss.json && doctrine view loss.json"


def print_effects(title: str, found: Effects) -> None:
    say(title, "bold")
    say(f"As it stands it wins {found.baseline.told()}.")
    rows: list[tuple[str | Text, ...]] = []
    for name, effects in found.knobs.items():
        rows.append((Text(name, "bold"),))
        for effect in effects:
            span = (
                f"{100 * effect.change:+.0f} ({100 * effect.low:+.0f} to {100 * effect.high:+.0f})"
            )
            change = "as it stands" if effect.current else span + " *" * effect.is_clear
            plot = _plot(effect, found.baseline.win_rate)
            rows.append((f"  {spelt(effect.value)}", plot, f"{effect.win_rate:.0%}", change))
    print_table(("knob", "0%       50%     100%", "wins", "change"), rows, figures=2)
    say("* The 95 % interval of the change excludes 0. By chance, up to one in twenty does.", "dim")


def _plot(effect: Effect, baseline: float) -> Text:
    def column(rate: float) -> int:
        return round(min(1, max(0, rate)) * (_PLOT_WIDTH - 1))

    cells = [" "] * _PLOT_WIDTH
    for x in range(column(baseline + effect.low), column(baseline + effect.high) + 1):
        cells[x] = "-"
    cells[column(baseline)] = "|"
    cells[column(effect.win_rate)] = "o"
    colour = ("green" if effect.change > 0 else "red") if effect.is_clear else ""
    return Text("".join(cells), colour, no_wrap=True)


def print_changes(base_name: str, before: Mapping[str, Value], after: Mapping[str, Value]) -> None:
    rows = [(k, spelt(before[k]), spelt(after[k])) for k in after if before[k] != after[k]]
    if rows:
        print_table(("knob", base_name, "tuned"), rows)
    else:
        say(f"Nothing did better than {base_name} as it stands.")


def print_version(version: Version, path: Path) -> None:
    say(f"Version {version.number}, in {path}, wins {version.score.told()}.", "bold")
    for name, (before, after) in version.changed.items():
        say(f"  {name}: {spelt(before)} -> {spelt(after)}")
    for call in version.entry.calls:
        say(f"  {call_told(call)}", "dim")
    for repair in version.entry.repairs:
        say(f"  repaired: {repair}", "yellow")
    if version.entry.sheet.notes:
        say(f'  "{version.entry.sheet.notes}"', "italic")

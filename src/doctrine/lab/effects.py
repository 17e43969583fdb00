"""What each knob does to a sheet's win rate, with the others held still."""

from collections.abc import Sequence
from statistics import fmean

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.errors import UsageError
from doctrine.kit.game import AnyGame
from doctrine.kit.knobs import Knob, Value, describe
from doctrine.lab.evidence import Rate, fixed_interval, fixed_rate
from doctrine.lab.trials import Trials
from doctrine.match.pairs import BareEntry
from doctrine.match.record import Record

_LEVELS = 5


class Effect(Record):
    """The win rate with one knob at one value, and its change from the sheet as it stands."""

    value: Value
    current: bool
    win_rate: float
    change: float  # from the unchanged sheet's, on the same seeds
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


class Effects(Record):
    """A sheet's win rate, and the effect of each value that was tried."""

    game: str
    seed: int
    baseline: Rate
    knobs: dict[str, list[Effect]]  # the knob with the widest effect first


def choose_knobs(game: AnyGame, typed_names: Sequence[str]) -> list[Knob]:
    knobs = describe(game.knobs)
    names = []
    for typed in typed_names or list(knobs):
        if (name := find_name(typed, knobs)) is None:
            cure = did_you_mean(typed, knobs) or f" `doctrine knobs {game.name}` lists them."
            raise UsageError(f"{game.name} has no knob {quoted(typed)}.{cure}")
        names.append(name)
    return [knobs[name] for name in dict.fromkeys(names)]


def levels(knob: Knob, current: Value) -> list[Value]:
    """Give every choice, or evenly spaced numbers with the current one in place of its nearest."""
    if knob.kind == "string":
        return [*knob.choices]
    if knob.kind == "boolean":
        return [False, True]
    spaced = [knob.low + (knob.high - knob.low) * n / (_LEVELS - 1) for n in range(_LEVELS)]
    numbers = {round(x) if knob.kind == "integer" else round(float(x), 4) for x in spaced}
    assert not isinstance(current, str)
    nearest = min(sorted(numbers), key=lambda number: abs(number - current))
    return [*sorted(numbers - ({nearest} - {knob.low, knob.high}) | {current})]


def changes(sheet: BareEntry, knobs: Sequence[Knob]) -> list[tuple[str, Value]]:
    return [
        (knob.name, value)
        for knob in knobs
        for value in levels(knob, sheet.knobs[knob.name])
        if value != sheet.knobs[knob.name]
    ]


def measure_effects(
    trials: Trials, sheet: BareEntry, rivals: Sequence[BareEntry], knobs: Sequence[Knob], pairs: int
) -> Effects:
    tried = changes(sheet, knobs)
    variants = [sheet._replace(knobs=sheet.knobs | {name: value}) for name, value in tried]
    runs = trials.run([sheet, *variants], rivals, "effects", pairs)
    baseline, *others = ([pair.score for pair in run] for run in runs)
    scores = dict(zip(tried, others, strict=True))

    def effect(knob: Knob, value: Value) -> Effect:
        current = value == sheet.knobs[knob.name]
        own = baseline if current else scores[knob.name, value]
        gaps = [new - old for new, old in zip(own, baseline, strict=True)]
        low, high = (0.0, 0.0) if current else fixed_interval(gaps, 0.0)
        if list(rivals) == [sheet]:  # against itself a sheet scores exactly a half
            low, high = max(low, -0.5), min(high, 0.5)
        return Effect(
            value=value,
            current=current,
            win_rate=round(fmean(own), 4),
            change=round(fmean(gaps), 4),
            low=round(low, 4),
            high=round(high, 4),
        )

    found = {k.name: [effect(k, value) for value in levels(k, sheet.knobs[k.name])] for k in knobs}
    widest_first = sorted(found, key=lambda name: -_span(found[name]))
    return Effects(
        game=trials.setting.game.name,
        seed=trials.seed,
        baseline=fixed_rate(baseline),
        knobs={name: found[name] for name in widest_first},
    )


def _span(effects: Sequence[Effect]) -> float:
    return max(each.change for each in effects) - min(each.change for each in effects)

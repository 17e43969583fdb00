"""The words of a question. A suite stores them, so that no later release rewords it."""

import json
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from doctrine.exam.challenge import SCORING_PAIRS, Challenge
from doctrine.exam.workshop import shipped_sheets
from doctrine.kit.game import STANDARD, AnyGame
from doctrine.lab.feedback import as_markdown
from doctrine.lab.play_report import PlayReport
from doctrine.lab.search import Values
from doctrine.lab.tally import report_of
from doctrine.lab.telling import Telling
from doctrine.match.pairs import BareEntry, Pair, PlayedPair, plan_of, watched
from doctrine.seats import brief
from doctrine.seats.accounts import knob_effects
from doctrine.seats.prompts import DEFAULT_PROMPT, load_prompt, shipped_prompts
from doctrine.viewer.markdown import table

_SCOUTS = "ABC"
_PAIRS_A_SCOUT = 2
_STATISTICS = 20
_CONTEST = (
    f"Your sheet plays {2 * SCORING_PAIRS} games against one rival, on one map, half of them from "
    "each side. You are scored on games won, and a draw counts half. The margin of a win does not "
    "count. The rival's sheet is a strong one for this map and these rules: most sheets lose "
    "{losses} to it, and its equal wins half. The rules, the map and a scouting report come at the "
    "end of this brief."
)


class Scouting(NamedTuple):
    """What an onlooker saw of the rival, from the side of the scouts that it played."""

    by_scout: list[Sequence[PlayedPair]]
    report: PlayReport


def _scouts(game: AnyGame) -> list[Values]:
    """Take the default sheet, and shipped ones that were written to show a style."""
    sheets = shipped_sheets(game)
    styles = sorted(sheets.keys() & shipped_prompts(game).keys())
    return [sheets[name] for name in (STANDARD, *styles)][: len(_SCOUTS)]


def scouting_pairs(challenge: Challenge) -> list[Pair]:
    return watched(
        pair
        for name, scout in zip(_SCOUTS, _scouts(challenge.game), strict=False)
        for pair in challenge.pairs(BareEntry(scout), f"scout {name}", _PAIRS_A_SCOUT)
    )


def read_scouting(game: AnyGame, played: Sequence[PlayedPair]) -> Scouting:
    starts = range(0, len(played), _PAIRS_A_SCOUT)
    by_scout = [played[n : n + _PAIRS_A_SCOUT] for n in starts]
    return Scouting(by_scout, _shortened(report_of(game, played)))


def _shortened(report: PlayReport) -> PlayReport:
    """Keep a brief under 4,000 tokens, even where each digit is one."""
    usual = max(report.stages, key=lambda result: report.stages[result][-1].games)
    return report.model_copy(
        update={
            "statistics": [each for each in report.statistics if any(each.means)][:_STATISTICS],
            "stages": {usual: report.stages[usual]},
            "typical_loss": None,
        }
    )


def whole_brief(shared_part: str, own_part: str) -> str:
    return f"{shared_part}\n{own_part}"


def write_shared_part(game: AnyGame, losses: str = "nearly every game") -> str:
    """Write what all of a game's questions begin with, which a provider can cache."""
    default, *others = _scouts(game)
    scouts = [
        "The scouting report comes from games that your rival played against these sheets:\n",
        f"- Scout {_SCOUTS[0]} has the default for every knob.",
        *(
            f"- Scout {name} changes {json.dumps(dict(_differences(scout, default)))}."
            for name, scout in zip(_SCOUTS[1:], others, strict=False)
        ),
    ]
    (_, knobs), *reply = brief.task_sections(game, load_prompt(game, DEFAULT_PROMPT)).items()
    return brief.joined(
        {
            **brief.opening_section(game),
            "The contest": _CONTEST.format(losses=losses),
            "The knobs": knobs,
            "What the knobs did elsewhere": "These figures are from full-length games under the "
            f"official rules, so yours will differ. {knob_effects(game.name)}",
            "The scouts": "\n".join(scouts),
            **dict(reply),
        }
    )


def _differences(sheet: Values, default: Values) -> Values:
    return {name: value for name, value in sheet.items() if value != default[name]}


def write_own_part(challenge: Challenge, scouting: Scouting) -> str:
    """It is made without the rival's sheet."""
    game, plan = challenge.game, plan_of(challenge.setting, challenge.map_text, 0)
    card = f"{json.dumps(plan.maps[0].name)}: {plan.card_of(0)}."
    rows = [_row(name, pairs) for name, pairs in zip(_SCOUTS, scouting.by_scout, strict=False)]
    report = [
        f"Your rival played {scouting.report.measured_games} games against the scouts, on this map "
        "and under these rules. They are told from the scouts' side.",
        table(["scout", "games won", "mean points (own : rival's)", "mean rounds"], rows),
        as_markdown(Telling(game, scouting.report, "the scout")),
    ]
    return brief.joined(
        {
            **brief.rule_sections(game, plan.options),
            "The map": "\n".join([card, *brief.pair_options_told(game, plan.options)]),
            "Scouting report": "\n\n".join(report),
        }
    )


def _row(name: str, pairs: Sequence[PlayedPair]) -> list[str]:
    games = [(seat, game) for pair in pairs for seat, game in enumerate(pair.games)]
    own, rivals = (fmean(game.points[seat ^ other] for seat, game in games) for other in (0, 1))
    return [
        name,
        f"{sum(2 * pair.score for pair in pairs):g} of {len(games)}",
        f"{own:.0f} : {rivals:.0f}",
        f"{fmean(game.rounds for _, game in games):.0f}",
    ]

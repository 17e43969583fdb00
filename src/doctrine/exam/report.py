"""The exam as a static site: the rankings, and a page for each question with a game to watch."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from doctrine._util.text import did_you_mean, find_name, quoted
from doctrine.errors import ExamError, UsageError
from doctrine.exam import columns
from doctrine.exam.report_charts import cost_chart, curve_chart, priced, scores_chart
from doctrine.exam.runs import Run
from doctrine.exam.standings import BASELINES, Cohort, Ranking
from doctrine.exam.suite import Question
from doctrine.lab.trials import Stage
from doctrine.match.entry import Entry
from doctrine.match.pairs import plan_of
from doctrine.match.record import key_of
from doctrine.match.replay import Replay, play_to_replay
from doctrine.sheets.sheet import make_sheet
from doctrine.viewer.site import Site


def write_report(
    cohorts: Sequence[Cohort], folder: Path, watch: Sequence[str], stage: Stage
) -> Path:
    """Film a game on each question for the runs in `watch`, or else for each ranking's leader."""
    watched = _runs_named(cohorts, watch)
    site, sections = Site(folder, "doctrine.exam", "exam report"), []
    for number, cohort in enumerate(cohorts, 1):
        ranking = cohort.ranking()
        runs = {row.name: cohort.runs[row.name] for row in ranking.rows if not row.is_baseline}
        filmed = [name for name in runs if name in watched] if watched else list(runs)[:1]
        with stage(f"questions of {ranking.title}", len(cohort.questions)) as advance:
            for question in cohort.questions:
                _write_question(site, number, cohort, question, runs, filmed)
                advance(1)
        sections.append(_section(site, number, cohort, ranking, runs))
    return site.write_index("report.html", sections=sections, legend=columns.LEGEND)


def _runs_named(cohorts: Sequence[Cohort], typed_names: Sequence[str]) -> set[str]:
    runs = [(name, run) for cohort in cohorts for name, run in cohort.runs.items()]
    found = set()
    for typed in typed_names:
        own = {name for name, run in runs if find_name(typed, [name, run.seat])}
        if not own:
            hint = did_you_mean(typed, [name for name, _ in runs])
            raise UsageError(f"The table has no run {quoted(typed)}.{hint}")
        found |= own
    return found


def _section(
    site: Site, number: int, cohort: Cohort, ranking: Ranking, runs: Mapping[str, Run]
) -> dict[str, Any]:
    rows = ranking.rows
    charts = {"scores": scores_chart}
    if priced(rows):
        charts["cost"] = cost_chart
    if cohort.track.practice:
        charts["curve"] = curve_chart
    grids = (columns.scores, columns.by_game, columns.usage, columns.curves, columns.leads)
    return {
        "number": number,
        "ranking": ranking,
        "canary": cohort.suite.canary,
        "grids": {grid.__name__: grid(ranking) for grid in grids},
        "charts": {
            name: site.picture(f"{number}-{name}", partial(draw, rows))
            for name, draw in charts.items()
        },
        "settings": {
            name: json.dumps(run.entrant.settings)
            for name, run in runs.items()
            if run.entrant.settings
        },
        "runs": list(runs),
        "questions": [
            {
                "id": question.id,
                "setting": question.setting_told(),
                "scores": [
                    question.score(r.attempts[question.id].final.win_rate) for r in runs.values()
                ],
            }
            for question in cohort.questions
        ],
    }


def _write_question(
    site: Site,
    number: int,
    cohort: Cohort,
    question: Question,
    runs: Mapping[str, Run],
    filmed: Sequence[str],
) -> None:
    page, games = f"questions/{number}-{question.id}.html", {}
    for name in filmed:
        final = runs[name].attempts[question.id].final
        if final.sheet is not None:
            stem = key_of(page, name, final.hash)[:16]
            if not site.has_game(stem):
                replay = replay_of(question, runs[name], name)
                site.write_game(stem, replay, back=(question.id, f"../{page}"))
            games[name] = f"../games/{stem}"
    site.write_page(
        page,
        "question.html",
        question=question,
        canary=cohort.suite.canary,
        brief=cohort.suite.prompt(question),
        baselines={BASELINES.get(key, key): rate for key, rate in question.baselines.items()},
        attempts={name: run.attempts[question.id] for name, run in runs.items()},
        games=games,
    )


def replay_of(question: Question, run: Run, name: str) -> Replay:
    """Play again the first of an answer's games that ended as most of them did."""
    final = run.attempts[question.id].final
    assert final.sheet is not None
    usual = max("WLD", key=final.results.count)
    number, leg = divmod(final.results.index(usual), 2)
    pair = question.scoring_pairs(run.entrant.bare(final.sheet))[number]
    entries = [
        Entry(name, final.sheet, run.entrant.chassis),
        Entry("the rival", make_sheet(question.game, question.rival)),
    ]
    plan = plan_of(pair.setting, pair.map_text, pair.seed)
    replay = play_to_replay(plan, entries[:: -1 if leg else 1])
    if replay.results.games[0].winner != {"W": leg, "L": 1 - leg, "D": None}[usual]:
        raise ExamError(
            f"This release plays {question.id} otherwise than the store says. Install the release "
            "that made the run."
        )
    return replay

// A state of the duel, as the banner, the board, the players' cards and the events.
import { el, setText } from "viewer/dom.js";
import { byId } from "../site/api.js";
import { drawBoard } from "./board.js";

const EVENTS_SHOWN = 10;

const gameOf = (state) => state.current_game ?? state;

/** Word the banner as it is `passed` seconds after the state came. */
export function banner(state, passed) {
  const { names, series_winner: champion } = state.match;
  const game = gameOf(state);
  const left = (seconds) => `${Math.max(0, Math.ceil(seconds - passed))} s`;
  const winner = game.winner && names[game.full_board_state.players[game.winner].slot];
  const result = winner ? `${winner} won` : "A void game";
  return {
    lobby: "Waiting for the players",
    playing: `Turn ${game.turn} · ${left(game.timer_seconds_remaining)}`,
    paused: `Turn ${game.turn} · ${game.timer_seconds_remaining} s · paused`,
    between: `${result} · between games`,
    countdown: `${result} · the next starts in ${left(state.countdown_seconds_remaining)}`,
    held: `${result} · paused`,
    finished: `${names[champion]} wins the series`,
  }[state.series_state];
}

function invitation(player) {
  const address = new URL(player.slot.replace("_", ""), location.href);
  return el("p.dim", `An agent joins at ${address}`);
}

function playerCard(state, player) {
  const slot = state.lobby.slots[player.slot];
  const isOver = state.series_state === "finished";
  if (slot.open && !isOver) {
    const last = slot.name && el("p.dim", `${slot.name} held it last, and may stay on.`);
    return [el("h2", "An open slot"), last, invitation(player)];
  }
  // After a series, the slot may already belong to someone who did not play it.
  const name = isOver ? state.match.names[player.slot] : slot.name;
  const next = slot.open ? invitation(player) : el("p.dim", `Next series: ${slot.name}`);
  const isHidden = player.position === null;
  const lobbyStatus = slot.ready ? "ready" : "not ready";
  const facts = [
    isHidden ? "hidden in a bush" : `${player.health} health`,
    state.phase === "match" ? player.action_status : !isOver && lobbyStatus,
    player.stunned && "stunned",
    player.carrying_relic && "has the relic",
  ];
  const items = Object.entries(player.inventory).map(([item, count]) => `${item}\u00a0${count}`);
  const words = state.trash_talk[player.slot] ?? player.action_thought;
  return [
    el("h2", `${name} · ${state.match.score[player.slot]}`),
    !isHidden && el("meter", { value: player.health / player.max_health, ariaLabel: "Health" }),
    el("p", facts.filter(Boolean).join(" · ")),
    el("p.dim", items.join(", ")),
    words && el("p", el("i", `“${words}”`)),
    isOver && next,
  ];
}

export function render(state) {
  const { full_board_state: board, public_events: events } = gameOf(state);
  const { game_number: number, best_of: length } = state.match;
  setText(byId("series"), length === 1 ? "best of 1" : `game ${number}, best of ${length}`);
  drawBoard(byId("board"), board);
  for (const player of Object.values(board.players))
    byId(player.side).replaceChildren(...playerCard(state, player).filter(Boolean));
  const latest = events.slice(-EVENTS_SHOWN).reverse();
  byId("events").replaceChildren(
    ...latest.map((each) => el("li", el("small", `${each.turn} `), each.summary)),
  );
}

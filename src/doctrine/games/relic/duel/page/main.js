// The spectator's and the admin's page. The host's token comes after the # of its address.
import { el, setText } from "viewer/dom.js";
import { byId } from "../site/api.js";
import { drawBoard } from "./board.js";

const SILENCE = 30_000; // milliseconds, after which it connects again
const EVENTS_SHOWN = 10;
const COMMANDS = ["pause", "resume", "restart_game", "next_game", "restart_series"];

const role = new URLSearchParams(location.search).get("player") ?? "spectate";
const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
let [socket, watchdog, state, game, heardAt] = [];

const send = (message) =>
  socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const nameOf = (slot) => state.lobby.slots[slot].name ?? "Nobody";

function banner() {
  if (state.phase === "series_end" && state.match.decided)
    return `${nameOf(state.match.series_winner)} wins the series`;
  if (state.phase === "game_end") {
    const result = game.winner
      ? `${nameOf(game.full_board_state.players[game.winner].slot)} won`
      : "A void game";
    const left = Math.max(0, Math.ceil((state.next_round_at - Date.now()) / 1000));
    return `${result} · ${state.next_round_at ? `the next starts in ${left} s` : "between games"}`;
  }
  if (state.phase !== "match") return "Waiting for the players";
  const passed = state.paused ? 0 : Math.floor((Date.now() - heardAt) / 1000);
  const clock = `${Math.max(0, game.timer_seconds_remaining - passed)} s`;
  return `Turn ${game.turn} · ${clock}${state.paused ? " · paused" : ""}`;
}

function playerCard(player) {
  const slot = state.lobby.slots[player.slot];
  if (!slot.connected)
    return [
      el("h2", "An open slot"),
      el("p.dim", `An agent starts at ${location.origin}/${player.slot.replace("_", "")}`),
    ];
  const items = Object.entries(player.inventory).map(([item, count]) => `${item} ${count}`);
  const lobbyStatus = slot.ready ? "ready" : "not ready";
  const status = state.phase === "match" ? player.action_status : lobbyStatus;
  const words = state.trash_talk?.[player.slot] ?? player.action_thought;
  return [
    el("h2", `${slot.name} · ${state.match.score[player.slot]}`),
    el("meter", { value: player.health / player.max_health, ariaLabel: "Health" }),
    el(
      "p",
      [
        `${player.health} health`,
        status,
        player.stunned && "stunned",
        player.carrying_relic && "has the relic",
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    el("p.dim", items.join(", ")),
    el("p", el("i", words ? `“${words}”` : "")),
  ];
}

function render() {
  const board = game.full_board_state;
  setText(byId("series"), `game ${state.match.game_number}, best of ${state.match.best_of}`);
  setText(byId("banner"), banner());
  drawBoard(byId("board"), board);
  for (const player of Object.values(board.players))
    byId(player.side).replaceChildren(...playerCard(player));
  const events = game.public_events.slice(-EVENTS_SHOWN).reverse();
  byId("events").replaceChildren(
    ...events.map((each) => el("li", el("small", `${each.turn} `), each.summary)),
  );
  if (role === "admin") byId("admin").elements[0].value = state.match.best_of;
}

function hear({ data }) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => socket.close(), SILENCE);
  const message = JSON.parse(data);
  if (message.type === "heartbeat") return;
  setText(byId("trouble"), message.error ?? "");
  if (!message.state) return;
  [state, game, heardAt] = [message.state, message.state.current_game ?? message.state, Date.now()];
  render();
}

function connect() {
  const query = new URLSearchParams({ player: role, token });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws?${query}`);
  socket.onmessage = hear;
  socket.onopen = () => byId("xray").checked && byId("xray").onchange();
  socket.onclose = () => {
    const cure = role === "admin" ? " The address must end in #token= and the host's token." : "";
    setText(byId("trouble"), `Not connected; trying again.${cure}`);
    setTimeout(connect, 2000);
  };
}

if (role === "admin") {
  const lengths = el(
    "select",
    { ariaLabel: "Length of the series" },
    [1, 3, 5, 7].map((n) => new Option(`best of ${n}`, n)),
  );
  lengths.onchange = () =>
    send({ type: "admin", action: "set_series_length", bestOf: Number(lengths.value) });
  const buttons = COMMANDS.map((action) =>
    el(
      "button",
      { type: "button", onclick: () => send({ type: "admin", action }) },
      action.replace("_", " "),
    ),
  );
  byId("admin").append(lengths, ...buttons);
}
byId("admin").hidden = role !== "admin";
byId("xray-switch").hidden = role === "admin" || !token;
byId("xray").onchange = () => send({ type: "set_xray", xray: byId("xray").checked });
addEventListener("hashchange", () => location.reload());
setInterval(() => state && setText(byId("banner"), banner()), 250);
connect();

// The home page's form, with which the host creates a match or a tournament.
import { setText } from "viewer/dom.js";
import { address, byId, call, fillOptions, guarded } from "./api.js";
import { invitationLink, KeptLinks, seatLink } from "./links.js";
import { roughly } from "./wording.js";

const form = byId("host");
const links = new KeptLinks(byId("invitations"), "links");

const items = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

function option(text) {
  const [name, ...value] = text.split("=");
  if (value.length === 0) throw new Error(`Write the option "${text}" as NAME=VALUE.`);
  return [name.trim(), value.join("=").trim()];
}

async function createMatch(terms, { seats, minutes, token }) {
  const body = JSON.stringify({ ...terms, seats: items(seats), deadline_seconds: 60 * minutes });
  const made = await call("api/matches", { body, token });
  links.add(
    `Match ${made.id}. Send each seat its own link.`,
    made.seats.map((seat) => [seat.name, seatLink(seat.token)]),
  );
}

async function createTournament(terms, { title, rounds, roundMinutes, pairs, token }) {
  const body = JSON.stringify({
    ...terms,
    name: title.trim() || null,
    rounds: Number(rounds),
    pairs: Number(pairs),
    round_seconds: 60 * roundMinutes || null,
  });
  const made = await call("api/tournaments", { body, token });
  const times = Object.entries(made.expected_seconds).map(
    ([entrants, seconds]) => `${roughly(seconds)} with ${entrants}`,
  );
  times[0] += " entrants";
  links.add(`Tournament ${made.id} is open. A round will play for about ${times.join(", ")}.`, [
    ["The invitation, for all who may join", invitationLink(made)],
    ["The public page, with the host's controls", address(`tournaments/${made.id}`)],
  ]);
}

export function setUpHosting(games, onCreated) {
  fillOptions(
    form.game,
    games.map((game) => game.name),
  );
  form.onchange = () => {
    for (const kind of ["match", "tournament"]) byId(kind).disabled = form.kind.value !== kind;
    const { maps } = games[form.game.selectedIndex];
    setText(byId("known-maps"), `Its maps are ${maps.join(", ")}.`);
  };
  form.onchange();
  form.onsubmit = guarded(async () => {
    const typed = Object.fromEntries(new FormData(form));
    const options = Object.fromEntries(items(typed.options).map(option));
    const terms = { game: typed.game, maps: items(typed.maps), options };
    const create = typed.kind === "match" ? createMatch : createTournament;
    byId("creating").hidden = false;
    await create(terms, { ...typed, token: typed.token.trim() }).finally(
      () => (byId("creating").hidden = true),
    );
    await onCreated();
  });
}

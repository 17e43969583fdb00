// A tournament's public page: it follows the round, takes up an invitation, and serves the host.
import { el, setText, whenChanged } from "viewer/dom.js";
import { byId, call, guarded, pause, secondsUntil } from "./api.js";
import { invitationLink, KeptLinks, seatLink } from "./links.js";
import { countdown, counted, moment, roughly, tournamentState } from "./wording.js";

const POLL_SECONDS = 2;

const api = `api/tournaments/${location.pathname.split("/").at(-1)}`;
const links = new KeptLinks(byId("links"), api);
let [status, shownResults, isOutOfTouch] = [null, null, false];

const invitation = () => new URLSearchParams(location.hash.slice(1)).get("invitation");

function clockText({ state, deadline, error, played, games, expected_seconds: seconds }) {
  if (isOutOfTouch) return "The server cannot be reached, so this may be out of date.";
  if (error) return error;
  if (state === "playing" && played === games) return "Rating it, and writing the reports";
  if (state === "playing")
    return `${played.toLocaleString("en")} of ${counted(games, "game")}, about ${roughly(seconds)} left`;
  if (state === "finished") return "";
  return deadline ? `${countdown(secondsUntil(deadline))} left` : "until the host closes it";
}

function showClock() {
  if (status) setText(byId("clock"), clockText(status));
}

const showEntrants = whenChanged((listed) => {
  const entrants = JSON.parse(listed);
  byId("entrants").replaceChildren(
    ...entrants.map(({ name, receipt }) =>
      el(receipt ? "li.sent" : "li", el("bdi", name), receipt && el("span", { role: "img", ariaLabel: "sent" }, " ✓")),
    ),
  );
  const chosen = byId("chosen").value;
  byId("chosen").replaceChildren(
    ...entrants.map(({ id, name }) => new Option(name, id, false, `${id}` === chosen)),
  );
});

function showStatus() {
  const { state, entrants, deadline, played, games } = status;
  setText(byId("state"), tournamentState(status));
  Object.assign(byId("progress"), { hidden: state !== "playing", max: games || 1, value: played });
  const sent = entrants.filter((each) => each.receipt).length;
  const facts = [
    `${sent} of ${counted(entrants.length, "entrant")} sent a sheet for this round.`,
    deadline && `It closes at ${moment(deadline)}.`,
    state === "open" && `Its games will take about ${roughly(status.expected_seconds)}.`,
  ];
  setText(byId("count"), state === "finished" ? "" : facts.filter(Boolean).join(" "));
  showEntrants(JSON.stringify(entrants));
  byId("entrants").hidden = state === "finished";
  byId("close").disabled = state !== "open";
  byId("end").disabled = state === "finished";
  byId("join").hidden = !invitation();
}

/** The server draws the standings, so take them from this page as it is now. */
async function showResults() {
  const { round, state, entrants } = status;
  const due = JSON.stringify([round, state === "finished", entrants.map((each) => each.id)]);
  if (due === shownResults) return;
  const page = await fetch(location.pathname);
  if (!page.ok) return;
  const text = await page.text();
  const results = new DOMParser().parseFromString(text, "text/html").getElementById("results");
  byId("results").replaceChildren(...results.childNodes);
  shownResults = due;
}

async function refresh() {
  try {
    status = await call(`${api}/status`);
    showStatus();
    await showResults();
    isOutOfTouch = false;
  } catch (error) {
    isOutOfTouch = error.status !== 429;
  }
  showClock();
}

async function join() {
  const body = JSON.stringify({ name: byId("join").entrant.value });
  const { name, token } = await call(`${api}/entrants`, { body, token: invitation() });
  history.replaceState(null, "", location.pathname);
  links.add(`You have joined as ${name}. Keep your link, and show it to nobody.`, [
    ["Write and send your sheets here", seatLink(token)],
  ]);
}

const asHost = (path, method = "POST") =>
  call(`${api}/${path}`, { method, token: byId("token").value.trim() });

async function closeRound() {
  const missing = status.entrants.filter((each) => !each.receipt).length;
  const warning = missing ? ` No sheet has come from ${counted(missing, "entrant")}.` : "";
  const length = `It will play for about ${roughly(status.expected_seconds)}.`;
  if (confirm(`Close round ${status.round}?${warning} ${length}`))
    await asHost(`close?round=${status.round}`);
}

async function endTournament() {
  if (confirm(`End the tournament now? Round ${status.round} is dropped. This cannot be undone.`))
    await asHost("end");
}

async function renewInvitation() {
  if (!confirm("Make a new invitation link? The old one will stop working.")) return;
  links.add("The new invitation", [["For all who may join", invitationLink(await asHost("invitation"))]]);
}

function chosenEntrant() {
  const [option] = byId("chosen").selectedOptions;
  if (!option) throw new Error("Nobody has joined yet.");
  return { path: `entrants/${option.value}`, name: option.text };
}

async function renewLink() {
  const { path, name } = chosenEntrant();
  if (!confirm(`Give ${name} a new link? The old one will stop working.`)) return;
  links.add("A new link", [[name, seatLink((await asHost(`${path}/link`)).token)]]);
}

async function removeEntrant() {
  const { path, name } = chosenEntrant();
  if (confirm(`Remove ${name}? This cannot be undone.`)) await asHost(path, "DELETE");
}

const thenRefresh = (act) => guarded(() => act().then(refresh));
byId("join").onsubmit = thenRefresh(join);
byId("host").onsubmit = (event) => event.preventDefault();
byId("close").onclick = thenRefresh(closeRound);
byId("end").onclick = thenRefresh(endTournament);
byId("invite").onclick = thenRefresh(renewInvitation);
byId("renew").onclick = thenRefresh(renewLink);
byId("remove").onclick = thenRefresh(removeEntrant);
addEventListener("hashchange", refresh);
setInterval(showClock, 250);
(async () => {
  for (;;) {
    await refresh();
    if (status?.state === "finished" && !isOutOfTouch) return;
    await pause(POLL_SECONDS);
  }
})();

// The editor's panel for whoever has a link: a seat in a match, or an entrant in a tournament.
import { el, setText } from "viewer/dom.js";
import {
  address,
  byId,
  call,
  guarded,
  matchLinks,
  pause,
  secondsUntil,
  showTrouble,
} from "./api.js";
import { asText } from "./draft.js";
import { countdown, matchOutcome, moment, tournamentState } from "./wording.js";

const RETRY_SECONDS = 3;
const LONGEST_WAIT = 30;

const button = byId("submit");

export async function followMatch(own, draft, token) {
  let { match } = own;
  let sent = null; // the text that this page sealed, which keeps its comments

  function show() {
    const { receipt } = match.seats[own.seat];
    button.hidden = Boolean(receipt) || match.state !== "waiting";
    const unsealed = button.hidden
      ? "No sheet came in time, so standard plays for you as a fallback."
      : `The deadline is ${moment(match.deadline)}.`;
    setText(byId("receipt"), receipt ? `Sealed. Your receipt is ${receipt}.` : unsealed);
    const waiting = button.hidden ? "Waiting for the result…" : "";
    byId("result").replaceChildren(
      ...(match.results
        ? [el("b", `Result: ${matchOutcome(match)}.`), " ", ...matchLinks(match)]
        : [match.error ?? waiting]),
    );
  }

  /** The sheet may have been sealed elsewhere, and Save must give the one that plays. */
  async function lockIfSealed() {
    if (!match.seats[own.seat].receipt || sent !== null) return;
    own.sealed ??= (await call("api/seat", { token })).sealed;
    if (draft.isUnsaved) [byId("typed").hidden, byId("typed-text").textContent] = [false, draft.text];
    draft.replace((sent = asText(own.sealed)));
    draft.isLocked = true;
  }

  button.textContent = "Seal and submit";
  button.onclick = guarded(async () => {
    if (!confirm("Seal this sheet? It cannot be changed afterwards.")) return;
    [draft.isLocked, sent] = [true, draft.text];
    try {
      const { receipt } = await call("api/seat/sheet", { body: sent, token });
      match.seats[own.seat].receipt = receipt;
    } catch (error) {
      [draft.isLocked, sent] = [false, null];
      throw error;
    }
    draft.markKept();
    show();
  });
  setText(byId("seat-name"), `You are ${match.seats[own.seat].name} in match ${match.id}.`);
  for (;;) {
    show();
    try {
      await lockIfSealed();
      if (match.results || match.error) return;
      const due = button.hidden ? LONGEST_WAIT : secondsUntil(match.deadline) + 1;
      const wait = Math.max(1, Math.min(LONGEST_WAIT, Math.ceil(due)));
      match = await call(`api/matches/${match.id}?wait=${wait}`, { token });
    } catch {
      await pause(RETRY_SECONDS); // the server may be restarting, and the match outlives that
    }
  }
}

export async function followTournament(own, draft, token) {
  const page = address(`tournaments/${own.tournament.id}`);
  if (own.standing) draft.replace(asText(own.standing));
  let sent = own.standing && draft.text;

  function receiptText({ state, round }) {
    if (state === "finished") return "";
    if (own.receipt) return `Your sheet for round ${round} is sealed. Its receipt is ${own.receipt}.`;
    const verb = state === "open" ? "will play" : "plays";
    if (own.standing) return `No sheet has come for round ${round}, so your last one ${verb}.`;
    return state === "open" ? "Send a sheet to take part." : "You had sent no sheet.";
  }

  function show() {
    const { name, state, round, deadline } = own.tournament;
    setText(byId("seat-name"), `You are ${own.name} in ${name}.`);
    setText(byId("brief"), own.brief);
    button.hidden = state !== "open";
    setText(button, own.receipt ? `Replace it for round ${round}` : `Submit for round ${round}`);
    setText(byId("receipt"), receiptText(own.tournament));
    byId("unsent").hidden = !sent || sent === draft.text;
    const left = deadline ? `, for another ${countdown(secondsUntil(deadline))}` : "";
    const news = round > 1 && state === "open" ? ` The brief tells of round ${round - 1}.` : "";
    setText(progress, `${tournamentState(own.tournament)}${left}.${news} `);
  }

  const progress = el("span", { ariaLive: "off" });
  byId("result").append(progress, el("a", { href: page, target: "_blank" }, "The standings"));
  draft.addEventListener("change", show);
  setInterval(show, 1000);
  button.onclick = guarded(async () => {
    const body = draft.text;
    const made = await call(`api/seat/sheet?round=${own.tournament.round}`, { body, token });
    [own.receipt, own.standing, sent] = [made.receipt, made.applied, body];
    if (body === draft.text) draft.markKept();
    show();
  });
  for (show(); own.tournament.state !== "finished"; show()) {
    await pause(RETRY_SECONDS);
    try {
      const now = await call(`api/tournaments/${own.tournament.id}/status`, { token });
      const listed = now.entrants.find((each) => each.name === own.name);
      const isNews = now.round !== own.tournament.round || listed?.receipt !== own.receipt;
      const fresh = isNews ? await call("api/seat", { token }) : { ...own, tournament: now };
      if (fresh.standing && asText(fresh.standing) !== asText(own.standing)) {
        // It was sent from elsewhere.
        const isUntouched = !draft.isUnsaved;
        sent = asText(fresh.standing);
        if (isUntouched) draft.replace(sent);
      }
      own = fresh;
    } catch (error) {
      if (error.status === 401) return showTrouble(error.message);
    }
  }
}

// Calls to the server. A refusal becomes an Error with its `problems` and its `status`.
import { el, setText } from "viewer/dom.js";

const UNREACHABLE = "The server cannot be reached. Check your connection, and try again.";
const FOR_PROGRAMS = / A program sends it as .*/;

/** A proxy may serve all of this under a path, so every address is taken from this file's own. */
export const address = (path) => new URL(`../../${path}`, import.meta.url).href;
export const byId = (id) => document.getElementById(id);
export const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

let clockError = 0;
export const secondsUntil = (deadline) => deadline - (Date.now() - clockError) / 1000;

export async function call(path, { body, token, method } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token.replace(/[^ -~]/g, "?")}`;
  method ??= body === undefined ? "GET" : "POST";
  const reply = await fetch(address(path), { method, body, headers }).catch(() => null);
  const serverTime = Date.parse(reply?.headers.get("Date"));
  // The header is cut to whole seconds and a little stale, so it corrects only a wrong clock.
  if (serverTime) clockError = Math.abs(Date.now() - serverTime) > 3000 ? Date.now() - serverTime : 0;
  const answer = await reply?.json().catch(() => null);
  if (reply?.ok && answer) return answer;
  const message = answer?.error?.replace(FOR_PROGRAMS, "") ?? UNREACHABLE;
  throw Object.assign(new Error(message), { problems: answer?.faults ?? [], status: reply?.status });
}

export const showTrouble = (text) => setText(byId("trouble"), text);

/** Wrap a handler, so that it never runs twice at once and its failure shows at the top. */
export function guarded(work) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    showTrouble("");
    try {
      await work(event);
    } catch (error) {
      showTrouble(error.message);
      byId("trouble").scrollIntoView({ block: "nearest" });
    }
    isBusy = false;
  };
}

// A quick server has answered the first click of a double one before the second comes.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

export const fillOptions = (select, names) =>
  select.replaceChildren(...names.map((name) => new Option(name)));

/** Give the links to watch a finished match and to keep it. */
export const matchLinks = ({ id }) => [
  el("a", { href: address(`matches/${id}`) }, "Watch"),
  " · ",
  el("a", { href: address(`api/matches/${id}/replay`), download: `match-${id}.json` }, "Replay"),
];

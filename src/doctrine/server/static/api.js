// Calls to the server. A refusal becomes an Error with its `problems`.
import { setText } from "viewer/dom.js";

export const UNREACHABLE = "The server cannot be reached.";
export const byId = (id) => document.getElementById(id);

export async function call(path, { body, token } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const reply = await fetch(path, { method: body === undefined ? "GET" : "POST", body, headers });
  const answer = await reply
    .json()
    .catch(() => ({ error: `The server answered ${reply.status}.` }));
  if (!reply.ok) throw Object.assign(new Error(answer.error), { problems: answer.faults ?? [] });
  return answer;
}

/** Wrap a handler so that its failure shows at the top of the page. */
export const guarded = (work) => async (event) => {
  event?.preventDefault();
  setText(byId("trouble"), "");
  try {
    await work(event);
  } catch (error) {
    setText(byId("trouble"), error instanceof TypeError ? UNREACHABLE : error.message);
    byId("trouble").scrollIntoView({ block: "nearest" });
  }
};

export const fillOptions = (select, names) =>
  select.replaceChildren(...names.map((name) => new Option(name)));

// The sheet editor. The JSON is the sheet; the form writes it, and follows it while it is valid.
import { el, setText } from "viewer/dom.js";
import { byId, call, fillOptions, guarded, UNREACHABLE } from "./api.js";
import { SheetForm } from "./form.js";

const PAUSE = 200; // milliseconds after an edit, before it is checked
const RETRY = 3000;
const VERDICTS = {
  better: "It is better.",
  worse: "It is worse.",
  equal: "They are equal, within 5 points.",
  undecided: "It is too close to call; the compare command plays more games.",
};

const token = new URLSearchParams(location.hash.slice(1)).get("seat");
const json = byId("json");
let [form, api, timer, edits, isUnsaved] = [null, "", 0, 0, false];
let triedEdit = null;

const percent = (share) => `${(100 * share).toFixed(0)} %`;
const show = (sheet) => (json.value = `${JSON.stringify(sheet, null, 2)}\n`);

async function check(updatesForm) {
  const edit = edits;
  const answer = await call(`${api}/check`, { body: json.value }).catch((error) => error);
  if (edit !== edits) return;
  if (answer instanceof TypeError) return setText(byId("problems"), UNREACHABLE);
  form.showProblems(answer.problems ?? []);
  setText(byId("problems"), answer.message ?? "");
  setText(byId("repairs"), answer.repairs?.join(" ") ?? "");
  // While the JSON has problems the form is out of date, and an edit there would wipe the JSON out.
  byId("knobs").inert = updatesForm && !answer.applied;
  if (updatesForm && answer.applied) form.sheet = answer.applied;
}

function markTrial() {
  const isOutdated = triedEdit !== null && triedEdit !== edits;
  byId("outdated").hidden = !isOutdated;
  byId("trial").classList.toggle("dim", isOutdated);
}

function edited(updatesForm) {
  [edits, isUnsaved] = [edits + 1, true];
  markTrial();
  if (!updatesForm) show(form.sheet);
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE, updatesForm);
}

const mayReplace = () => !isUnsaved || confirm("Replace the sheet? Its changes are not saved.");

async function replace(text) {
  [json.value, edits, isUnsaved] = [text, edits + 1, false];
  markTrial();
  await check(true);
}

async function startFrom(name) {
  // A shipped sheet's notes would be untrue of an edited one.
  await replace(show({ ...(await call(`${api}/sheets/${name}`)), notes: "", motto: "" }));
}

async function load(file) {
  if (!file || !mayReplace()) return;
  const bytes = new Uint8Array(await file.slice(0, 1 << 17).arrayBuffer());
  const answer = await call(`${api}/check`, { body: bytes }).catch((error) => error);
  if (answer instanceof Error && !answer.problems?.length) throw answer;
  await replace(answer.applied ? show(answer.applied) : await file.text());
}

function save() {
  const href = URL.createObjectURL(new Blob([json.value], { type: "application/json" }));
  el("a", { href, download: `my-${form.game}.json` }).click();
  isUnsaved = false;
}

async function tryIt() {
  const [button, against] = [byId("try"), byId("against").value];
  [button.disabled, triedEdit] = [true, edits];
  markTrial();
  byId("trial").replaceChildren(el("p.dim", `Playing against ${against}…`));
  try {
    const found = await call(`${api}/try?against=${against}`, { body: json.value });
    const interval = `${percent(found.low)} to ${percent(found.high)}`;
    byId("trial").replaceChildren(
      el("h2", `It wins ${percent(found.win_rate)} against ${against}`),
      el(
        "p",
        `The 95 % interval is ${interval}, from ${found.games} games. ${VERDICTS[found.verdict]}`,
      ),
      el("a", { href: found.watch, target: "_blank" }, "Watch one of the games"),
    );
  } catch (error) {
    byId("trial").replaceChildren(el("p.problem", error.message));
  }
  button.disabled = false;
}

async function followMatch(match, seat) {
  for (;;) {
    const { receipt } = match.seats[seat];
    byId("submit").hidden = Boolean(receipt) || match.state !== "waiting";
    const due = `The deadline is ${new Date(1000 * match.deadline).toLocaleString()}.`;
    const own = receipt
      ? `Sealed. Your receipt is ${receipt}.`
      : match.state === "waiting"
        ? due
        : "No sheet came in time.";
    const next = match.results
      ? el("a", { href: `/matches/${match.id}` }, "Watch the match")
      : match.error;
    byId("receipt").replaceChildren(own, " ", next ?? (receipt ? "Waiting for the result…" : ""));
    if (!byId("submit").hidden || next) return;
    // The server may be restarting, and the match outlives that.
    const pause = () => new Promise((resume) => setTimeout(resume, RETRY, match));
    match = await call(`/api/matches/${match.id}?wait=30`).catch(pause);
  }
}

async function submit() {
  if (!confirm("Seal this sheet? It cannot be changed afterwards.")) return;
  const { match, seat } = await call("/api/seat/sheet", { body: json.value, token });
  isUnsaved = false;
  await followMatch(await call(`/api/matches/${match}`), seat);
}

async function start() {
  const own = token && (await call("/api/seat", { token }));
  const games = await call("/api/games");
  const name = own?.match.game ?? new URLSearchParams(location.search).get("game") ?? games[0].name;
  api = `/api/games/${encodeURIComponent(name)}`;
  form = new SheetForm(byId("knobs"), await call(`${api}/schema`));
  const { title, shipped } = games.find((game) => game.name === form.game);
  setText(byId("title"), (document.title = title));
  fillOptions(byId("against"), [...new Set([...shipped, "random"])]);
  fillOptions(
    byId("shipped"),
    shipped.filter((each) => each !== "scaffold"),
  );
  byId("against").value = byId("shipped").value = "standard";
  await startFrom("standard");
  if (!own) return;
  if (own.sealed) await replace(show(own.sealed));
  byId("seat").hidden = false;
  setText(byId("seat-name"), `You are ${own.match.seats[own.seat].name} in match ${own.match.id}.`);
  setText(byId("brief"), own.brief);
  await followMatch(own.match, own.seat);
}

byId("knobs").oninput = () => edited(false);
byId("knobs").onsubmit = (event) => event.preventDefault();
json.oninput = () => edited(true);
byId("shipped").onchange = guarded(() => mayReplace() && startFrom(byId("shipped").value));
byId("load").onclick = () => ((byId("file").value = ""), byId("file").click());
byId("file").onchange = guarded(() => load(byId("file").files[0]));
byId("save").onclick = save;
byId("try").onclick = tryIt;
byId("submit").onclick = guarded(submit);
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
addEventListener("hashchange", () => location.reload());
guarded(start)();

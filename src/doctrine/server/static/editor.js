// The sheet editor: where its sheet comes from, and where it goes.
import { el, setText } from "viewer/dom.js";
import { byId, call, fillOptions, guarded } from "./api.js";
import { asText, Draft } from "./draft.js";
import { followMatch, followTournament } from "./seat.js";
import { setUpTrials } from "./trial.js";

const SIZE_LIMIT = 64 * 1024;

const token = new URLSearchParams(location.hash.slice(1)).get("seat");
let draft = null;

const mayReplace = () =>
  !draft.isUnsaved || confirm("Replace the sheet? Its changes are not saved.");

async function startFrom(name) {
  const sheet = await call(`${draft.api}/sheets/${name}`, { token });
  // A shipped sheet's notes would be untrue of an edited one.
  draft.replace(asText({ ...sheet, notes: "", motto: "" }));
}

async function load(file) {
  if (!file) return;
  if (file.size > SIZE_LIMIT) throw new Error(`${file.name} has over 64 KB, so it is no sheet.`);
  const text = await new Promise((resolve, reject) => {
    const reader = new FileReader(); // unlike file.text(), it heeds a byte order mark
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsText(file);
  });
  if (/[\0\ufffd]/.test(text)) throw new Error(`${file.name} is not UTF-8 text. Save it as that.`);
  if (mayReplace()) draft.replace(text);
}

function save() {
  const href = URL.createObjectURL(new Blob([draft.text], { type: "application/json" }));
  el("a", { href, download: `my-${draft.game}.json` }).click();
  draft.markKept();
}

async function start() {
  const own = token && (await call("api/seat", { token }));
  const games = await call("api/games", { token });
  const name = own?.game ?? new URLSearchParams(location.search).get("game") ?? games[0].name;
  const api = `api/games/${encodeURIComponent(name)}`;
  draft = new Draft(api, await call(`${api}/schema`, { token }));
  const { title, shipped } = games.find((game) => game.name === draft.game);
  setText(byId("title"), (document.title = title));
  fillOptions(byId("against"), [...new Set([...shipped, "random"])]);
  fillOptions(
    byId("shipped"),
    shipped.filter((each) => each !== "scaffold"),
  );
  byId("against").value = byId("shipped").value = "standard";
  await startFrom("standard");
  setUpTrials(draft, token);
  byId("shipped").onchange = guarded(() => mayReplace() && startFrom(byId("shipped").value));
  byId("load").onclick = () => ((byId("file").value = ""), byId("file").click());
  byId("file").onchange = guarded(() => load(byId("file").files[0]));
  byId("save").onclick = save;
  [byId("editor").hidden, byId("seat").hidden] = [false, !own];
  if (!own) return;
  setText(byId("brief"), own.brief);
  await (own.tournament ? followTournament : followMatch)(own, draft, token);
}

document.forms[0].onsubmit = (event) => event.preventDefault();
addEventListener("beforeunload", (event) => draft?.isUnsaved && event.preventDefault());
addEventListener("hashchange", () => location.reload());
guarded(start)();

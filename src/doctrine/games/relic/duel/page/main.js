// The spectator's and the admin's page. The host's token is typed, or is in the address.
import { setText } from "viewer/dom.js";
import { byId } from "../site/api.js";
import { Controls } from "./admin.js";
import { Line } from "./line.js";
import { banner, render } from "./view.js";

const TOKEN_KEY = `duel token ${location.pathname}`;

const wantsAdmin = new URLSearchParams(location.search).get("player") === "admin";
const linkedToken = new URLSearchParams(location.hash.slice(1)).get("token");
let token = linkedToken ?? sessionStorage.getItem(TOKEN_KEY) ?? "";
let isHost = null; // unknown until a socket's first state
let wantsXray = false;
let latest = null; // the state on show, and when it came; null while the page is not live

// A browser cannot tell a refused socket from a dead server. So the admin's page, too, first
// connects as a spectator, and learns from the state whether its token is right.
const line = new Line({
  query: () => ({ player: wantsAdmin && isHost ? "admin" : "spectate", token }),
  hear,
  onCut,
});
const controls = wantsAdmin ? new Controls((message) => line.send(message)) : null;

function hear(message) {
  if (message.type === "state") show(message);
  if (message.type === "error") {
    setText(byId("trouble"), message.error);
    byId("xray").checked = latest?.xray;
  }
  if (message.type === "error" || message.type === "done") controls?.settle(message);
}

function show(message) {
  if (isHost === null) {
    greet(message.is_host);
    if (isHost && wantsAdmin) return line.open();
    if (isHost && wantsXray) line.send({ type: "set_xray", xray: true });
  }
  latest = { ...message, at: performance.now() };
  document.body.classList.remove("cut");
  setText(byId("cut"), "");
  Object.assign(byId("xray"), { checked: message.xray, disabled: false });
  controls?.show(isHost ? message.state : null);
  render(message.state);
  tick();
}

/** Act on the server's verdict on the token. */
function greet(isRight) {
  isHost = isRight;
  byId("admin").hidden = !(wantsAdmin && isHost);
  if (isHost) {
    byId("sign-in").hidden = true;
    return sessionStorage.setItem(TOKEN_KEY, token);
  }
  if (token) setText(byId("trouble"), "That is not the host's token.");
  if (token || wantsAdmin) byId("sign-in").hidden = false;
  sessionStorage.removeItem(TOKEN_KEY);
  token = "";
}

function onCut() {
  [isHost, latest] = [null, null];
  document.body.classList.add("cut");
  setText(byId("cut"), "Not live: the server cannot be reached. Trying again…");
  setText(byId("banner"), "Not live");
  byId("xray").disabled = true;
  controls?.show(null);
}

function tick() {
  if (latest) setText(byId("banner"), banner(latest.state, (performance.now() - latest.at) / 1000));
}

byId("xray").onchange = ({ target: box }) => {
  wantsXray = box.checked;
  if (isHost) return line.send({ type: "set_xray", xray: wantsXray });
  box.checked = false;
  byId("sign-in").hidden = false;
  byId("token").focus();
};
byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  [token, isHost] = [byId("token").value.trim(), null];
  byId("token").value = "";
  setText(byId("trouble"), "");
  line.open();
};
byId("no-token").onclick = () => {
  [byId("sign-in").hidden, wantsXray] = [true, false];
  setText(byId("trouble"), "");
};
byId("xray-switch").hidden = wantsAdmin;
byId("other-page").href = wantsAdmin ? "./" : "?player=admin"; // no token: it may be shared
setText(byId("other-page"), wantsAdmin ? "Spectators' page" : "Admin");
addEventListener("hashchange", () => location.reload());
setInterval(tick, 250);
line.open();

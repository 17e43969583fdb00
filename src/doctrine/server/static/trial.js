// "Try it": the draft plays a shipped sheet on the server.
import { el } from "viewer/dom.js";
import { address, byId, call } from "./api.js";

const SECONDS = 15; // after which the server ends a trial
const VERDICTS = {
  better: "It is better.",
  worse: "It is worse.",
  equal: "They are equal, within 5 points.",
  undecided: "It is too close to call; the compare command plays more games.",
};

const percent = (share) => `${(100 * share).toFixed(0)} %`;

function told(found, against) {
  const interval = `${percent(found.low)} to ${percent(found.high)}`;
  const href = address(`trials/${found.watch.split("/").at(-1)}`);
  return [
    el("h2", `It wins ${percent(found.win_rate)} against ${against}`),
    el(
      "p",
      `The 95 % interval is ${interval}, from ${found.games} games. ${VERDICTS[found.verdict]}`,
    ),
    el("a", { href, target: "_blank" }, "Watch one of the games"),
  ];
}

/** With a seat's token, the games are on its maps and with its options. */
export function setUpTrials(draft, token) {
  const [button, trial] = [byId("try"), byId("trial")];
  let tried = null;

  function mark() {
    const isOutdated = tried !== null && tried !== draft.text;
    byId("outdated").hidden = !isOutdated;
    trial.classList.toggle("dim", isOutdated);
  }

  draft.addEventListener("change", mark);
  button.onclick = async () => {
    const against = byId("against").value;
    [button.disabled, tried] = [true, draft.text];
    mark();
    const bar = el("progress", { max: SECONDS + 2, value: 0 });
    const timer = setInterval(() => (bar.value += 0.25), 250);
    const where = token ? ", on your own maps and options" : "";
    trial.replaceChildren(
      el("p.dim", `Playing against ${against}${where}, for up to about ${SECONDS} seconds…`),
      bar,
    );
    try {
      const found = await call(`${draft.api}/try?against=${against}`, { body: tried, token });
      trial.replaceChildren(...told(found, against));
    } catch (error) {
      trial.replaceChildren(el("p.problem", error.message));
    }
    clearInterval(timer);
    button.disabled = false;
  };
}

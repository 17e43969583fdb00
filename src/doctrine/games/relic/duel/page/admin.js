// The admin's controls. The server says which commands apply, and which destroy play.
import { el, setText } from "viewer/dom.js";
import { byId } from "../site/api.js";

const LABELS = {
  pause: "Pause",
  resume: "Resume",
  restart_game: "Restart game",
  next_game: "Next game",
  restart_series: "Restart series",
  set_series_length: "Length of the series",
};
const GIVE_UP = 15_000; // milliseconds, after which a command is too old to send again

export class Controls {
  #send;
  #controls = {};
  #status = el("span.dim", { role: "status" });
  #state = null; // null while the line is cut
  #asked = null; // the command that the dialog asks about
  #unanswered = null;
  #timer;

  constructor(send) {
    this.#send = send;
    const { set_series_length: lengthLabel, ...buttons } = LABELS;
    for (const [action, label] of Object.entries(buttons))
      this.#controls[action] = el("button", { onclick: () => this.#choose({ action }) }, label);
    const options = [1, 3, 5, 7].map((length) => new Option(`best of ${length}`, length));
    const select = el("select", { ariaLabel: lengthLabel }, options);
    select.onchange = () => this.#choose({ action: "set_series_length", bestOf: +select.value });
    this.#controls.set_series_length = select;
    byId("admin").append(...Object.values(this.#controls), this.#status);
    byId("keep").onclick = () => byId("confirm").close();
    byId("destroy").onclick = () => {
      byId("confirm").close();
      this.#issue(this.#asked);
    };
  }

  /** Take the admin's state, or null if the line is cut. */
  show(state) {
    if (state && !this.#state && this.#unanswered) this.#send(this.#unanswered);
    this.#state = state;
    if (byId("confirm").open && state?.commands[this.#asked.action].loss !== this.#asked.loss) {
      byId("confirm").close();
      const cause = state ? "The duel moved on" : "The connection was lost";
      setText(byId("trouble"), `${cause} before you confirmed, so nothing was done.`);
    }
    this.#render();
  }

  /** Take the server's answer. An error has no id if the server did not even read the command. */
  settle({ id }) {
    if (!id || id === this.#unanswered?.id) this.#stopWaiting();
  }

  #choose(command) {
    setText(byId("trouble"), "");
    this.#asked = { ...command, loss: this.#state.commands[command.action].loss };
    if (!this.#asked.loss) return this.#issue(this.#asked);
    setText(byId("loss"), this.#asked.loss);
    setText(byId("destroy"), LABELS[command.action]);
    byId("confirm").showModal();
  }

  #issue(command) {
    // By its id, the server knows a command that is sent again after a cut.
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#unanswered = { type: "admin", id, ...command };
    this.#send(this.#unanswered);
    this.#timer = setTimeout(() => {
      const news = `The server did not answer “${LABELS[command.action]}”`;
      setText(byId("trouble"), `${news}. Once the page is live, check whether it took effect.`);
      this.#stopWaiting();
    }, GIVE_UP);
    this.#render();
  }

  #stopWaiting() {
    clearTimeout(this.#timer);
    this.#unanswered = null;
    this.#render();
  }

  #render() {
    const [state, waiting] = [this.#state, this.#unanswered];
    setText(this.#status, waiting ? `Sending “${LABELS[waiting.action]}”…` : "");
    byId("admin").disabled = !state || waiting !== null;
    if (!state) return;
    for (const [action, control] of Object.entries(this.#controls)) {
      const { obstacle } = state.commands[action];
      [control.disabled, control.title] = [obstacle !== null, obstacle ?? ""];
    }
    const isOver = state.series_state === "finished";
    setText(this.#controls.restart_series, isOver ? "New series" : LABELS.restart_series);
    const select = this.#controls.set_series_length;
    select.value = waiting?.bestOf ?? state.match.best_of;
    for (const option of select.options) option.disabled = !state.lengths.includes(+option.value);
  }
}

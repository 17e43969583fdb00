// The sheet in the editor. Its text is the sheet; the form shows that, and changes one value in it.
import { setText } from "viewer/dom.js";
import { byId, call } from "./api.js";
import { SheetForm } from "./form.js";
import { SheetText } from "./sheet_text.js";

const PAUSE = 200; // milliseconds after an edit, before it is checked

export const asText = (sheet) => `${JSON.stringify(sheet, null, 2)}\n`;

export class Draft extends EventTarget {
  #json = byId("json");
  #kept = "";
  #form;
  #timer;

  constructor(api, schema) {
    super();
    this.api = api;
    this.game = schema.properties.game.const;
    this.#form = new SheetForm(byId("knobs"), schema, (name, value) => {
      this.#json.value = SheetText.read(this.text).with(name, value);
      this.#changed();
    });
    this.#json.oninput = () => this.#typed();
  }

  get text() {
    return this.#json.value;
  }

  get isUnsaved() {
    return this.text !== this.#kept;
  }

  markKept() {
    this.#kept = this.text;
  }

  replace(text) {
    this.#json.value = text;
    this.markKept();
    this.#typed();
  }

  set isLocked(isLocked) {
    this.#json.readOnly = isLocked;
    for (const id of ["knobs", "shipped", "load", "file"]) byId(id).disabled = isLocked;
  }

  #typed() {
    const read = SheetText.read(this.text);
    [byId("knobs").hidden, byId("broken").hidden] = [!read, Boolean(read)];
    if (read) this.#form.show(read);
    this.#changed();
  }

  #changed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
    this.dispatchEvent(new Event("change"));
  }

  async #check() {
    const body = this.text;
    const answer = await call(`${this.api}/check`, { body }).catch((error) => error);
    if (body !== this.text) return;
    this.#form.judge(answer.problems ?? [], answer.applied?.sheet ?? {});
    setText(byId("problems"), answer.message ?? "");
    setText(byId("repairs"), answer.repairs?.join(" ") ?? "");
  }
}

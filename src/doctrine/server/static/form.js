// A form built from a game's schema. It passes on what was typed; the server is the judge.
import { el, setText } from "viewer/dom.js";

const LIMITS = {
  minimum: "At least",
  exclusiveMinimum: "Above",
  maximum: "At most",
  exclusiveMaximum: "Below",
};

function choice(name, spec) {
  const input = el(
    "select",
    spec.enum.map((value) => new Option(value)),
  );
  const effect = el("p");
  const explain = () => setText(effect, spec.enumDescriptions[input.selectedIndex] ?? "");
  input.addEventListener("input", explain);
  return {
    input,
    after: effect,
    get: () => input.value,
    set: (value) => ((input.value = value), explain()),
  };
}

function flag() {
  const input = el("input", { type: "checkbox" });
  return { input, get: () => input.checked, set: (value) => (input.checked = value) };
}

function number(name, spec) {
  const { type, minimum = spec.exclusiveMinimum, maximum = spec.exclusiveMaximum } = spec;
  const step = type === "integer" ? 1 : (maximum - minimum) / 100;
  const slider = el("input", {
    type: "range",
    min: minimum,
    max: maximum,
    step,
    tabIndex: -1,
    ariaHidden: true,
  });
  const input = el("input.number", { inputMode: minimum < 0 ? "text" : "decimal" });
  slider.addEventListener("input", () => (input.value = slider.value));
  input.addEventListener("input", () => (slider.value = input.value));
  // "1.200" may mean two things, so only what reads back as typed goes as a number.
  const get = () =>
    String(Number(input.value)) === input.value && isFinite(input.value)
      ? Number(input.value)
      : input.value;
  return { input, before: slider, get, set: (value) => (input.value = slider.value = value) };
}

function text() {
  const input = el("input.text");
  let whole = ""; // an input drops line breaks, which must survive an edit elsewhere
  input.addEventListener("input", () => (whole = input.value));
  return { input, get: () => whole, set: (value) => (input.value = whole = value) };
}

function hint(spec) {
  if (spec.maxLength) return `For spectators; up to ${spec.maxLength} characters.`;
  const limits = Object.keys(LIMITS).filter((key) => key in spec);
  const told =
    "minimum" in spec && "maximum" in spec
      ? `From ${spec.minimum} to ${spec.maximum}.`
      : limits.map((key) => `${LIMITS[key]} ${spec[key]}.`).join(" ");
  const range = told && ` ${told}`;
  return `${spec.description}${range} The default is ${spec.default}.`;
}

export class SheetForm {
  #fields = new Map();

  constructor(root, schema) {
    const { game, sheet, notes, motto } = schema.properties;
    [this.game, this.knobs] = [game.const, Object.keys(sheet.properties)];
    for (const [name, spec] of Object.entries({ ...sheet.properties, notes, motto })) {
      const make = spec.enum ? choice : ({ boolean: flag, string: text }[spec.type] ?? number);
      const field = { ...make(name, spec), problem: el("p.problem") };
      field.input.id = `knob-${name}`;
      const row = el(
        "div.row",
        el("label", { htmlFor: field.input.id }, name),
        field.before,
        field.input,
      );
      root.append(el("div.knob", row, field.problem, el("p.dim", hint(spec)), field.after));
      this.#fields.set(name, field);
    }
  }

  get sheet() {
    const get = (name) => this.#fields.get(name).get();
    const sheet = Object.fromEntries(this.knobs.map((name) => [name, get(name)]));
    return { game: this.game, sheet, notes: get("notes"), motto: get("motto") };
  }

  set sheet({ sheet, notes, motto }) {
    for (const [name, value] of Object.entries({ ...sheet, notes, motto }))
      this.#fields.get(name).set(value);
  }

  /** Show each problem at its field. */
  showProblems(problems) {
    for (const [name, { input, problem }] of this.#fields) {
      const own = problems.find((each) => each.startsWith(`${name}: `));
      setText(problem, own?.slice(name.length + 2) ?? "");
      input.ariaInvalid = Boolean(own);
    }
  }
}

// A form built from a game's schema. It passes on what was typed; the server is the judge.
import { el, setText } from "viewer/dom.js";
import { folded } from "./sheet_text.js";

const LIMITS = {
  minimum: "At least",
  exclusiveMinimum: "Above",
  maximum: "At most",
  exclusiveMaximum: "Below",
};

const [YES, NO] = [/^\s*(true|yes|on|1)\s*$/i, /^\s*(false|no|off|0)\s*$/i];
const DECIMAL = /^\s*[+-]?(\d{1,15}(\.\d*)?|\.\d+)\s*$/;
const MAY_BE_THOUSANDS = /^\s*[1-9]\d{0,2}\.\d{3}\s*$/;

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
    set(written) {
      input.selectedIndex = spec.enum.map(folded).indexOf(folded(written));
      explain();
    },
  };
}

function flag() {
  const input = el("input", { type: "checkbox" });
  const set = (written) => {
    input.checked = YES.test(written);
    input.indeterminate = !YES.test(written) && !NO.test(written);
  };
  return { input, get: () => input.checked, set };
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
  // What is no plain number goes as text, for the server to judge. "1.200" may mean two things.
  const isNumber = (typed) => DECIMAL.test(typed) && !(maximum >= 1000 && MAY_BE_THOUSANDS.test(typed));
  const get = () => (isNumber(input.value) ? Number(input.value) : input.value);
  return { input, before: slider, get, set: (value) => (input.value = slider.value = value) };
}

function text() {
  const input = el("input.text");
  return { input, get: () => input.value, set: (written) => (input.value = written) };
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

  /** `onEdit` gets the name and the value of the field that was changed. */
  constructor(root, schema, onEdit) {
    const { sheet, notes, motto } = schema.properties;
    for (const [name, spec] of Object.entries({ ...sheet.properties, notes, motto })) {
      const make = spec.enum ? choice : ({ boolean: flag, string: text }[spec.type] ?? number);
      const field = { ...make(name, spec), spec, problem: el("p.problem"), applied: el("b.applied") };
      field.input.id = `knob-${name}`;
      const row = el(
        "div.row",
        { oninput: () => onEdit(name, field.get()) },
        el("label", { htmlFor: field.input.id }, name),
        field.before,
        field.input,
        field.applied,
      );
      root.append(el("div.knob", row, field.problem, el("p.dim", hint(spec)), field.after));
      this.#fields.set(name, field);
    }
  }

  /** Show each value as it was written, right or wrong. One that was left out has its default. */
  show(sheetText) {
    for (const [name, { set, spec }] of this.#fields)
      set(sheetText.get(name) ?? String(spec.default ?? ""));
  }

  /** Show at each field its problem, or the value that would play if that is another. */
  judge(problems, playing) {
    for (const [name, { input, get, problem, applied }] of this.#fields) {
      const own = problems.find((each) => each.startsWith(`${name}: `));
      setText(problem, own?.slice(name.length + 2) ?? "");
      input.ariaInvalid = Boolean(own);
      setText(applied, name in playing && playing[name] !== get() ? `plays as ${playing[name]}` : "");
    }
  }
}

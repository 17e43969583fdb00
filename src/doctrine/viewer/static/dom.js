// Building the page. Text only ever becomes a text node, so none can act as markup.

/** `el("p.note.dim", {title: "..."}, "text", child)`; the properties may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

export function button(selector, label, onclick, ...content) {
  const node = el(`button${selector}`, { type: "button", title: label }, ...content);
  node.setAttribute("aria-label", label);
  node.addEventListener("click", (event) => {
    if (event.detail > 0) node.blur(); // or the space bar would press it again
    onclick();
  });
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const ICONS = {
  play: "M8 4l13 8-13 8z",
  pause: "M6 4h4.5v16H6zM13.5 4H18v16h-4.5z",
  back: "M6 5h2.5v14H6zM19 5v14l-10-7z",
  forward: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
  plus: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  minus: "M5 11h14v2H5z",
  fit: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
  flag: "M5 3h2v1h13l-3 5 3 5H7v7H5z",
  close:
    "M6.4 5L12 10.6 17.6 5 19 6.4 13.4 12l5.6 5.6-1.4 1.4-5.6-5.6L6.4 19 5 17.6l5.6-5.6L5 6.4z",
};

export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(namespace, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** Size a canvas's pixels to its box, and give the number of pixels to a CSS pixel. */
export function sharpen(canvas, width, height) {
  const ratio = Math.min(devicePixelRatio, 2);
  [canvas.width, canvas.height] = [width, height].map((css) =>
    Math.max(1, Math.round(css * ratio)),
  );
  return ratio;
}

/** Wrap `act` so that it runs only when its arguments differ from the last call's. */
export function whenChanged(act) {
  let last = null;
  return (...now) => {
    if (last?.every((value, index) => value === now[index])) return;
    last = now;
    act(...now);
  };
}

export const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

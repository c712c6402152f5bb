/** Builds elements. Strings always become text, so no name is ever read as markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/**
 * Makes an element: `h("button", { class: "primary", onclick: start }, "Start")`.
 * A function listens to an event, and a key that starts with `--` sets a CSS variable.
 * Attributes and children that are false, null or undefined are left out.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * Like `h`, for SVG.
 *
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. If the focus was on a child with an id, it moves to the new
 * child with that id, so that a live update does not lose a keyboard user's place.
 *
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  parent.replaceChildren(fragment(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Finds an element that the page is known to hold: `byId("start", HTMLButtonElement)`.
 *
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  /** @type {Element | null} */
  const element = document.getElementById(id);
  if (!element || (type && !(element instanceof type))) throw new Error(`the page has no #${id} of that type`);
  return /** @type {T} */ (element);
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Record<string, Attribute>} attributes
 * @param {(Child | Child[])[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    // ARIA spells its booleans out; HTML's are present or absent.
    else if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  element.append(fragment(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function fragment(children) {
  const nodes = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child === false || child === null || child === undefined) continue;
    nodes.append(child instanceof Node ? child : String(child));
  }
  return nodes;
}

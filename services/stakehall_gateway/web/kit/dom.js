// Making elements. A string is always a text node, so nothing that a player writes can become markup.

/**
 * Attributes. `onclick` and its like take listeners, and `vars` takes CSS variables without their dashes.
 * `false` and `null` leave an attribute out, except that an `aria-` one is spelt "false".
 * @typedef {Record<string, unknown>} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Props} [props] @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return put(set(document.createElement(tag), props), children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Props} [props] @param {Child[]} children
 */
export function s(tag, props = {}, ...children) {
  return put(set(document.createElementNS("http://www.w3.org/2000/svg", tag), props), children);
}

/** A picture that screen readers pass over. @param {string} viewBox @param {Child[]} shapes */
export function drawing(viewBox, ...shapes) {
  return s("svg", { viewBox, "aria-hidden": true }, shapes);
}

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Props} props */
export function set(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (name === "vars") {
      for (const [key, item] of Object.entries(/** @type {Props} */ (value))) {
        element.style.setProperty(`--${key}`, String(item ?? ""));
      }
    } else if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else {
      element.setAttribute(name, name === "src" || name === "href" ? inHall(String(value)) : String(value));
    }
  }
  return element;
}

/** Where an address such as `/v1/games` or `/web/mark.svg` is. A proxy may serve the page under a path, and the
 * import map knows the version of its files. @param {string} address */
export function inHall(address) {
  return /^\/(web|modules)\//.test(address) ? import.meta.resolve(address) : address.replace(/^\/(?!\/)/, "./");
}

/** Replaces an element's children. @template {Element} E @param {E} element @param {Child[]} children */
export function put(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** Like `put`, but a child that is in place stays there, and so keeps its focus and its motion.
 * @param {Element} element @param {Element[]} children */
export function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    if (element.children[place] !== child) element.insertBefore(child, element.children[place] ?? null);
  });
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** 0, 1, ... up to but without `count`. @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Adds a style sheet to the page, once. @param {string} href */
export function loadStyle(href) {
  if (!sheets.has(href)) {
    const loaded = new Promise((done) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
    sheets.set(href, loaded);
  }
  return sheets.get(href);
}

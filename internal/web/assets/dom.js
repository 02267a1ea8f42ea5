// What the other scripts share. They are served joined into one classic script, since file:// refuses modules.

/** The way from this page to the top of the site. */
const root = document.documentElement.dataset.root ?? "";

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Finds the elements of a type.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * Finds an element that the template is known to have.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function one(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Tells whether a key belongs to a text field or to the browser, and so is no shortcut of ours.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isSpokenFor(event) {
  const typing = event.target instanceof Element && event.target.matches("textarea, input:not([type=range])");
  return typing || event.altKey || event.ctrlKey || event.metaKey;
}

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/**
 * Loads a file of data, once. It comes as a script, because a page on file:// can't fetch.
 * @param {string} path from the top of the site
 * @returns {Promise<unknown>}
 */
function load(path) {
  const loading =
    loads.get(path) ??
    runScript(path).catch((error) => {
      loads.delete(path); // so that the next call tries again
      throw error;
    });
  loads.set(path, loading);
  return loading;
}

/**
 * @param {string} path
 * @returns {Promise<unknown>} the data that the script sends
 */
function runScript(path) {
  return new Promise((resolve, reject) => {
    const script = make("script", { src: root + path });
    script.addEventListener("data", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    // If it has loaded without sending data, it was cut short, or the host has answered with a page of its own.
    for (const type of ["load", "error"]) script.addEventListener(type, () => reject(new Error(`cannot load ${path}`)));
    if (webview) runInWebview(webview, script);
    else document.head.append(script);
  });
}

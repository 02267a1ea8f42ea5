// Lets a page work in a panel of VS Code, where it has no address and no web server. The extension's page.js is the other half.

/**
 * What VS Code gives a page. The state outlives the page: it holds the reader's place in each visit.
 * @typedef {Record<string, {reading: Reading, scroll: number}>} Places
 * @typedef {{postMessage: (message: object) => void, getState: () => Places | undefined, setState: (places: Places) => void}} Webview
 */

/** @type {Webview | undefined} nothing in a browser */
const webview = Reflect.get(window, "acquireVsCodeApi")?.();

/**
 * Gets a script from the extension, and runs it. As with any script, an "error" event says that there is none.
 * @param {Webview} host
 * @param {HTMLScriptElement} script
 */
function runInWebview(host, script) {
  const address = script.getAttribute("src");
  script.removeAttribute("src");
  window.addEventListener("message", function receive({ data }) {
    if (data.loaded !== address) return;
    window.removeEventListener("message", receive);
    if (data.content) document.head.append(Object.assign(script, { nonce: document.head.dataset.visit, text: data.content }));
    else script.dispatchEvent(new Event("error"));
  });
  host.postMessage({ load: address });
}

/** @param {Webview} host */
function sendLinksTo(host) {
  document.addEventListener("click", (event) => {
    const href = event.target instanceof Element && event.target.closest("a[href]")?.getAttribute("href");
    if (!href) return;
    event.stopPropagation(); // VS Code would open a browser
    if (event.defaultPrevented) return;
    event.preventDefault();
    if (href.startsWith("#")) location.replace(href);
    else host.postMessage({ open: href });
  });
}

/**
 * Returns to where the reader was in this visit, as after an edit or Back, and keeps noting that.
 * @param {Webview} host
 * @param {string} visit
 */
function keepPlaceIn(host, visit) {
  const place = host.getState()?.[visit];
  const hash = decodeURIComponent(document.head.dataset.address ?? "").replace(/^[^#]*/, "");
  if (place) returnTo(place.reading);
  window.scrollTo(0, place?.scroll ?? 0);
  if (!place && hash) location.replace(hash);
  const note = () => host.setState({ ...host.getState(), [visit]: { reading: notePlace(), scroll: window.scrollY } });
  for (const type of ["toggle", "step", "scrollend"]) document.addEventListener(type, note, { capture: true });
}

/** @param {Webview} host */
function startWebview(host) {
  const { visit = "", address = "" } = document.head.dataset;
  history.replaceState(null, "", `?${decodeURIComponent(address).replace(/^\?|#.*/g, "")}`);
  document.getElementById("_defaultStyles")?.remove();
  document.head.append(make("style", {}, ":root { color-scheme: dark } :root:has(> .vscode-light, > .vscode-high-contrast-light) { color-scheme: light }"));
  for (const link of all(document, "a[title]", HTMLAnchorElement)) {
    if (link.title === link.getAttribute("href")) link.removeAttribute("title"); // VS Code adds these
  }
  sendLinksTo(host);
  // On load, VS Code scrolls to where the page before was. This must come after that.
  window.addEventListener("load", () => setTimeout(keepPlaceIn, 0, host, visit));
}

if (webview) startWebview(webview);

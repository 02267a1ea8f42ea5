// Starts a page's scripts, and keeps the page in step with the files on disk.

/** @param {HTMLElement} article */
function startClass(article) {
  all(article, "figure", HTMLElement).forEach(startFigure);
  all(article, "#members", HTMLElement).forEach(startMembers);
  for (const panel of all(article, ".merge", HTMLDetailsElement)) startPlayer(article, panel);
}

/**
 * Asks the server how things stand.
 * @returns {Promise<{version?: string, warning: string}>} the version of its analysis, and why pages may be out of date
 */
async function askServer() {
  const patience = 5000; // milliseconds
  try {
    const response = await fetch(`${root}version`, { signal: AbortSignal.timeout(patience) });
    if (!response.ok) return { warning: "This page may be out of date. Another mro serve has this port: open the address that it printed." };
    const [version, ...warning] = (await response.text()).split("\n");
    return { version, warning: warning.join("\n") };
  } catch {
    return { warning: "This page may be out of date, as mro serve does not answer. Start it again, and the page catches up." };
  }
}

/**
 * Calls back whenever the server has analysed the files anew, and shows a warning while it can't.
 * @param {string} shown the version of the analysis behind this page
 * @param {() => void} changed
 */
async function followEdits(shown, changed) {
  const interval = 500; // milliseconds
  const banner = one(document, "#warning", HTMLElement);
  for (let hasAnswered = true; ; ) {
    await new Promise((resolve) => setTimeout(resolve, interval));
    if (document.hidden) continue;
    const { version, warning } = await askServer();
    const isSure = version !== undefined || !hasAnswered; // one request also fails when the reader leaves the page
    if (isSure && banner.textContent !== warning) banner.textContent = warning;
    hasAnswered = version !== undefined;
    if (version === undefined || version === shown) continue;
    shown = version;
    loads.clear();
    changed();
  }
}

/** Keeps the server's token out of bookmarks and off the screen. It has become a cookie by now. */
function hideToken() {
  if (new URLSearchParams(location.search).has("token")) history.replaceState(history.state, "", location.pathname + location.hash);
}

/** @returns {Promise<unknown>} which settles once the page has all its content */
function startContent() {
  const articles = all(document, ".class", HTMLElement);
  articles.forEach(startClass);
  return Promise.all([...articles.map(keepOrigin), ...all(document, ".listing", HTMLElement).map(fillListing)]);
}

/** Runs once the scripts have all been read. */
function start() {
  const { version, index } = document.documentElement.dataset;
  const editor = all(document, "#code", HTMLTextAreaElement)[0];
  if (version) hideToken();
  if (index) startSearch();
  // No sooner, as a script that is on its way holds up the load event.
  window.addEventListener("load", () => all(document, "[data-findings]", HTMLElement).forEach(fillFindings));
  if (!editor) keepPlace(startContent()); // the playground keeps its place in its address
  const refresh = editor ? startPlayground(editor) : reloadInPlace;
  if (version) followEdits(version, refresh);
}

document.addEventListener("DOMContentLoaded", start);

// Brings a page to life, and keeps it in step with the files on disk.

/** @param {HTMLElement} article */
function startClass(article) {
  all(article, "figure", HTMLElement).forEach(startFigure);
  all(article, "#members", HTMLElement).forEach(startMembers);
  for (const panel of all(article, ".merge", HTMLDetailsElement)) startPlayer(article, panel);
}

/**
 * Where a reader is in a class: what is open, and the moment of the merge.
 * @typedef {{open: string[], moment: string}} Reading
 */

/** @returns {Reading} */
function notePlace() {
  const open = all(document, "details[id][open]", HTMLElement).map((details) => details.id);
  return { open, moment: all(document, ".controls input", HTMLInputElement)[0]?.value ?? "0" };
}

/** @param {Reading} reading */
function returnTo({ open, moment }) {
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  for (const slider of all(document, ".controls input", HTMLInputElement)) {
    slider.value = moment;
    slider.dispatchEvent(new Event("input"));
  }
}

/**
 * Calls back whenever the server has analysed the files anew.
 * @param {string} version of the analysis behind this page
 * @param {() => void} changed
 */
function followEdits(version, changed) {
  const interval = 500; // milliseconds
  setInterval(async () => {
    if (document.hidden) return;
    const response = await fetch(`${root}version`).catch(() => null); // the server may be restarting
    const latest = response?.ok ? await response.text() : version;
    if (latest === version) return;
    version = latest;
    changed();
  }, interval);
}

function reloadInPlace() {
  history.replaceState(notePlace(), "");
  location.reload();
}

/** Keeps the server's token out of bookmarks and off the screen. It has become a cookie by now. */
function hideToken() {
  if (new URLSearchParams(location.search).has("token")) history.replaceState(history.state, "", location.pathname + location.hash);
}

/** Runs once the scripts have all been read. */
function start() {
  const { version } = document.documentElement.dataset;
  const editor = all(document, "#code", HTMLTextAreaElement)[0];
  if (version) hideToken();
  if (document.documentElement.dataset.index) startSearch();
  for (const article of all(document, ".class", HTMLElement)) {
    startClass(article);
    keepOrigin(article);
    if (history.state) returnTo(history.state);
    history.replaceState(null, "");
    window.addEventListener("hashchange", openTarget);
    window.addEventListener("load", openTarget);
  }
  const refresh = editor ? startPlayground(editor) : reloadInPlace;
  if (version) followEdits(version, refresh);
}

document.addEventListener("DOMContentLoaded", start);

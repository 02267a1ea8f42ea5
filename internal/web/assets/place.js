// The reader's place in a page, which outlasts Reload, Back and an edit.

/**
 * @typedef {object} Reading
 * @property {[string, boolean][]} folds whether details elements are open, by their paths
 * @property {string} filter of the members
 * @property {string} query being typed into the search
 * @property {number} step of the merge
 * @property {boolean} zoomed
 * @property {[number, number][]} scrolls of each of the scrollers
 */

/** @type {Promise<unknown> | undefined} until which the page lacks some of its content */
let contentLoaded;

/** @returns {Element[]} */
function scrollers() {
  return [document.documentElement, ...document.querySelectorAll(".canvas, .order > div, .findings, .listing")];
}

/**
 * Lists the details elements that are right within another, each with a path that an edit elsewhere doesn't change.
 * @param {HTMLElement} parent a details element, or the body
 * @param {string} parentPath
 * @returns {[HTMLDetailsElement, string][]}
 */
function foldsIn(parent, parentPath) {
  const folds = all(parent, "details", HTMLDetailsElement).filter((fold) => fold.parentElement?.closest("details, body") === parent);
  return folds.map((fold) => {
    const caller = fold.parentElement?.matches("li") ? fold.closest(".def")?.getAttribute("data-key") : "";
    return [fold, `${parentPath}/${caller}/${fold.id || fold.dataset.to || fold.className}`];
  });
}

/**
 * Notes what is open within an element. Closed members are many, and start closed, so they are left out.
 * @param {HTMLElement} parent
 * @param {string} parentPath
 * @returns {[string, boolean][]}
 */
function noteFolds(parent, parentPath) {
  return foldsIn(parent, parentPath).flatMap(([fold, path]) => {
    if (fold.open) return [[path, true], ...noteFolds(fold, path)];
    return fold.matches(".member") ? [] : [[path, false]];
  });
}

/**
 * Opens and closes details elements as noted. Each is loaded before those within it are looked for.
 * @param {HTMLElement} parent
 * @param {string} parentPath
 * @param {Map<string, boolean>} open
 */
async function reopen(parent, parentPath, open) {
  const restoring = foldsIn(parent, parentPath).map(async ([fold, path]) => {
    fold.open = open.get(path) ?? fold.open;
    if (!fold.open) return;
    await fillOpened(fold);
    await reopen(fold, path, open);
  });
  await Promise.all(restoring);
}

/** @returns {Reading} */
function notePlace() {
  return {
    folds: noteFolds(document.body, ""),
    filter: all(document, ".filter", HTMLInputElement)[0]?.value ?? "",
    query: "",
    step: mergeStep(),
    zoomed: document.querySelector(".zoomed") !== null,
    scrolls: scrollers().map((element) => [element.scrollLeft, element.scrollTop]),
  };
}

/** @param {Reading} reading */
async function returnTo({ folds, filter, query, step, zoomed, scrolls }) {
  await contentLoaded;
  for (const input of all(document, ".filter", HTMLInputElement)) typeInto(input, filter);
  for (const input of query ? all(document, "#search", HTMLInputElement) : []) {
    input.focus();
    typeInto(input, query);
  }
  if (zoomed) all(document, "figure:not(.zoomed) .zoom", HTMLElement)[0]?.click();
  showMergeStep(step);
  await reopen(document.body, "", new Map(folds));
  restoreScrolls(scrolls);
}

/** @type {{scrolls: Reading["scrolls"], reached: number} | undefined} what was last restored, and how far down that led */
let restored;

/** @param {Reading["scrolls"]} scrolls */
function restoreScrolls(scrolls) {
  scrollers().forEach((element, i) => element.scrollTo(...(scrolls[i] ?? [0, 0])));
  restored = { scrolls, reached: window.scrollY };
}

/**
 * Adds late content. The reader's place was noted with that content there, so it is restored again unless they have moved.
 * @param {() => void} add
 */
function keepingScroll(add) {
  const scrolls = restored?.reached === window.scrollY ? restored.scrolls : undefined;
  add();
  if (scrolls) restoreScrolls(scrolls);
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function typeInto(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

/**
 * Takes the reader back to where they were if they have been here before, or else to what the address names.
 * @param {Promise<unknown>} loaded the page's content
 */
async function keepPlace(loaded) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isReturn = navigation?.type === "reload" || navigation?.type === "back_forward";
  const saved = isReturn ? withStorage((storage) => storage.getItem(location.href)) : null;
  await (contentLoaded = loaded);
  if (saved) await returnTo(JSON.parse(saved));
  else if (document.readyState === "complete") openTarget();
  else window.addEventListener("load", openTarget);
  window.addEventListener("hashchange", openTarget);
  // Only from now on, or a second reload in a row would save a page that is half restored.
  const save = () => {
    const typed = all(document, "#search:focus", HTMLInputElement)[0]?.value ?? "";
    const reading = { ...notePlace(), query: isReloadingItself ? typed : "" };
    withStorage((storage) => storage.setItem(address, JSON.stringify(reading)));
  };
  let address = location.href; // by the time of pagehide, Back may have changed it
  window.addEventListener("hashchange", () => (address = location.href));
  window.addEventListener("pagehide", save);
}

let isReloadingItself = false;

/** Shows the page anew, as after an edit. */
function reloadInPlace() {
  isReloadingItself = true;
  location.reload();
}

/**
 * Uses the tab's storage, unless that is full or the reader has turned it off.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | null}
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

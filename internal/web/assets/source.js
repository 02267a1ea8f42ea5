// Source code. Each file's highlighted lines are in one script, from which pages cut what they show.

/** @type {Map<string, string[]>} */
const linesOfFiles = new Map();

/**
 * Loads the lines that an element is to show a part of.
 * @param {HTMLElement} pre
 * @returns {Promise<string[] | undefined>} HTML, which mro has escaped; nothing if it can't be loaded
 */
async function loadLines(pre) {
  const path = `source/${pre.dataset.source}.js`;
  const html = /** @type {string | null} */ (await load(path).catch(() => null));
  if (html !== null && !linesOfFiles.has(path)) linesOfFiles.set(path, html.split("\n"));
  return linesOfFiles.get(path);
}

/**
 * Shows a statement, moved left by the indentation of its first line.
 * @param {HTMLElement} pre
 */
async function fillBody(pre) {
  const [first, last] = (pre.dataset.lines ?? "").split("-").map(Number);
  pre.textContent ||= " \n".repeat(last - first + 1); // so that nothing moves when the lines come
  const lines = (await loadLines(pre))?.slice(first - 1, last);
  if (!lines) {
    pre.textContent = "This source could not be loaded. It may have changed: reload the page.";
    return;
  }
  const indent = lines[0].slice(0, lines[0].search(/\S/));
  pre.innerHTML = lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
}

/** Marks the line that the address names, as in #L12. The browser can't, as the lines come after the page. */
function markLine() {
  document.querySelector(".listing > .here")?.classList.remove("here");
  const line = /^#L\d+$/.test(location.hash) ? document.querySelector(location.hash) : null;
  line?.classList.add("here");
  return line;
}

/**
 * Colours and numbers the lines of a whole file. A notebook's lines are numbered within each cell.
 * @param {HTMLElement} pre
 */
async function fillListing(pre) {
  const lines = await loadLines(pre);
  if (!lines) return;
  /** @type {{number: number, first: number}[]} */
  const cells = JSON.parse(pre.dataset.cells ?? "[]");
  const cellAt = new Map(cells.map((cell) => [cell.first, cell.number]));
  let number = 0;
  const rows = lines.slice(0, lines.findLastIndex((line) => line !== "") + 1).map((line, i) => {
    if (line === "" && cellAt.has(i + 2)) return ""; // what stands between two cells
    const cell = cellAt.get(i + 1);
    number = cell ? 1 : number + 1;
    return `${cell ? `<b>Cell ${cell}</b>` : ""}<span id="L${i + 1}" data-line="${number}">${line}</span>\n`;
  });
  pre.innerHTML = rows.join("");
  markLine()?.scrollIntoView();
  window.addEventListener("hashchange", markLine);
}

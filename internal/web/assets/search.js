// Search as you type.

/**
 * A name by which a class can be imported. `key` and `dotted` are in lower case.
 * @typedef {{name: string, module: string, key: string, dotted: string}} Name
 *
 * A class of the site, with the name that it is defined under. `where` is set if another class has that name too.
 * `next` is its MRO after itself, as indexes, up to a class whose own MRO is all the rest.
 * @typedef {Name & {slug: string, where: string, next: number[], aliases: Name[]}} Entry
 *
 * @typedef {{entry: Entry, as: Name, score: number[]}} Match
 *
 * The script of the index. A class has a null slug if that is its dotted name. An import is the index of a class, with
 * its name in that module if it has another one there.
 * @typedef {{classes: [string, string, string | null, number[], string?][], imports: [string, ...(number | [number, string])[]][]}} Index
 */

/** @type {WeakMap<Index, Entry[]>} */
const entriesOfIndex = new WeakMap();

/**
 * @param {string} module
 * @param {string} name
 * @returns {Name}
 */
function nameIn(module, name) {
  return { name, module, key: name.toLowerCase(), dotted: `${module}.${name}`.toLowerCase() };
}

/**
 * @param {Index} index
 * @returns {Entry[]}
 */
function entriesOf({ classes, imports }) {
  /** @type {Entry[]} */
  const entries = classes.map(([name, module, slug, next, where = ""]) => {
    const own = nameIn(module, name);
    return { ...own, slug: slug ?? own.dotted, where, next, aliases: [] };
  });
  for (const [module, ...imported] of imports) {
    for (const each of imported) {
      const [index, name] = typeof each === "number" ? [each, entries[each].name] : each;
      entries[index].aliases.push(nameIn(module, name));
    }
  }
  return entries;
}

/** @returns {Promise<Entry[]>} */
async function loadEntries() {
  const index = /** @type {Index} */ (await load(document.documentElement.dataset.index ?? ""));
  const entries = entriesOfIndex.get(index) ?? entriesOf(index);
  entriesOfIndex.set(index, entries);
  return entries;
}

/**
 * @param {Entry} entry
 * @returns {string}
 */
function addressOf(entry) {
  return `${root}class/${entry.slug}.html`;
}

/**
 * Ranks a name by the last word of a query: lower is better, and Infinity is no match.
 * @param {Name} name
 * @param {string} word as it was typed
 * @param {string} lower the word in lower case
 * @returns {number}
 */
function rank({ name, key, dotted }, word, lower) {
  if (name === word) return 0;
  if (key === lower) return 1;
  if (key.startsWith(lower)) return name.startsWith(word) ? 2 : 3;
  if (key.includes(lower)) return 4;
  if (key[0] === lower[0] && name.replace(/\P{Lu}/gu, "").toLowerCase().startsWith(lower)) return 5;
  return dotted.includes(lower) ? 6 : Infinity;
}

/**
 * @param {Match} a
 * @param {Match} b
 * @returns {number}
 */
function byScore(a, b) {
  const i = a.score.findIndex((part, k) => part !== b.score[k]);
  return i < 0 ? 0 : a.score[i] - b.score[i];
}

/**
 * Finds the classes that have a name with every word of a query in it, best first.
 * @param {Entry[]} classes
 * @param {string[]} words
 * @returns {Match[]}
 */
function findClasses(classes, words) {
  const last = words[words.length - 1];
  const lower = last.toLowerCase();
  const others = words.slice(0, -1).map((word) => word.toLowerCase());
  const qualifier = others.join(".");

  /**
   * @param {Entry} entry
   * @param {Name} as
   * @returns {Match[]} one, or none
   */
  function match(entry, as) {
    const fit = rank(as, last, lower);
    if (fit === Infinity) return [];
    const start = as.dotted.slice(0, -as.key.length - 1);
    const isQualified = others.length > 0 && `.${start}`.endsWith(`.${qualifier}`);
    const isExported = entry.module.startsWith(`${as.module}.`);
    // Any module may import a class, so that name counts only where it is typed, or a package offers it.
    if (as !== entry && (fit > 5 || !(isQualified || isExported || as.name !== entry.name))) return [];
    if (!others.every((word) => as.dotted.includes(word) || entry.where.toLowerCase().includes(word))) return [];
    const closeness = [start === qualifier, isQualified, true].indexOf(true);
    const inModuleOnly = others.filter((word) => !as.key.includes(word)).length;
    const isRenamed = Number(as.name !== entry.name);
    return [{ entry, as, score: [fit, closeness, isRenamed, inModuleOnly, as.key.length, start.split(".").length] }];
  }

  const best = (/** @type {Entry} */ entry) => [entry, ...entry.aliases].flatMap((as) => match(entry, as)).sort(byScore).slice(0, 1);
  return classes.filter((entry) => entry.slug).flatMap(best).sort(byScore);
}

/**
 * @param {Match} match
 * @param {string} word to mark in the name
 * @param {number} index
 * @returns {HTMLElement}
 */
function matchRow({ entry, as }, word, index) {
  const { name, key, module } = as;
  const start = key.indexOf(word.toLowerCase());
  const end = start + word.length;
  const parts = start < 0 ? [name] : [name.slice(0, start), make("mark", {}, name.slice(start, end)), name.slice(end)];
  const remark = [module, name !== entry.name && `is ${entry.name}`, entry.where].filter(Boolean).join(" · ");
  const properties = { href: addressOf(entry), id: `match-${index}`, role: "option", tabIndex: -1, title: `${entry.module}.${entry.name}` };
  return make("a", properties, make("code", {}, ...parts), make("small", {}, remark));
}

/**
 * Answers a query with the rows of the list.
 * @param {string[]} words
 * @returns {Promise<HTMLElement[]>}
 */
async function searchRows(words) {
  const shown = 40;
  const classes = await loadEntries().catch(() => null); // the next key tries again
  if (!classes) return [make("p", { className: "bad" }, "The list of classes could not be loaded. Type again, or reload the page.")];
  const found = words.length > 0 ? findClasses(classes, words) : [];
  const rows = found.slice(0, shown).map((match, i) => matchRow(match, words[words.length - 1], i));
  if (found.length === 0) rows.push(make("p", {}, "No class has that name."));
  if (found.length > shown) rows.push(make("p", {}, `and ${(found.length - shown).toLocaleString("en")} more`));
  return rows;
}

function startSearch() {
  const input = one(document, "#search", HTMLInputElement);
  const list = one(document, "#matches", HTMLElement);
  let selected = 0;
  let updated = Promise.resolve();

  /** @param {boolean} open */
  function reveal(open) {
    list.hidden = !open;
    input.ariaExpanded = String(open);
  }

  /** @param {number} index */
  function select(index) {
    const rows = all(list, "a", HTMLAnchorElement);
    selected = (index + rows.length) % rows.length;
    rows.forEach((row, i) => (row.ariaSelected = String(i === selected)));
    rows[selected]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", rows[selected]?.id ?? "");
  }

  async function update() {
    const query = input.value;
    const words = query.normalize("NFKC").match(/[^\s./:]+/g) ?? [];
    const rows = await searchRows(words);
    if (query !== input.value) return; // a later key has its own answer
    list.replaceChildren(...rows);
    reveal(words.length > 0 && document.activeElement === input);
    select(0);
  }

  for (const type of ["focus", "input"]) input.addEventListener(type, () => (updated = update()));
  input.addEventListener("blur", () => reveal(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // a blur would hide the link before its click
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") select(selected + 1);
    else if (event.key === "ArrowUp") select(selected - 1);
    else if (event.key === "Enter") updated.then(() => all(list, "a", HTMLAnchorElement)[selected]?.click());
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || isSpokenFor(event)) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

// The list of members. A row opens to its definitions, which a static site loads from a script that subclasses share.

/**
 * What rows open to, as HTML by the row's id. Any other row is as in the first of the lenders that has it.
 * @typedef {{rows: [string, string][], lenders: string[]}} Details
 */

/**
 * Loads what each row of a class opens to.
 * @param {string} address of its script
 * @returns {Promise<Map<string, string>>}
 */
async function loadDetails(address) {
  const found = new Map();
  const seen = new Set([""]); // a class without members has no script
  /** @param {string} address */
  async function add(address) {
    if (seen.has(address)) return;
    seen.add(address);
    const { rows, lenders } = /** @type {Details} */ (await load(`members/${address}.js`));
    for (const [id, html] of rows) if (!found.has(id)) found.set(id, html);
    for (const lender of lenders) await add(lender);
  }
  await add(address);
  return found;
}

/**
 * Gives a row its details, in place of any that it has.
 * @param {HTMLDetailsElement} member
 * @param {string} html which mro has escaped
 */
function setDetails(member, html) {
  const summary = one(member, "summary", HTMLElement);
  while (summary.nextSibling) summary.nextSibling.remove();
  member.insertAdjacentHTML("beforeend", html);
  carryOrigin(member);
}

/**
 * Fills every empty row, since a trace may lead from one to any other.
 * @param {HTMLElement} section
 */
async function fillRows(section) {
  const empty = () => all(section, ".member:not(:has(> .def))", HTMLDetailsElement);
  if (empty().length === 0) return;
  const failure = `<p class="absent">This could not be loaded. The site may have changed: reload the page.</p>`;
  const details = await loadDetails(one(document, ".class", HTMLElement).dataset.details ?? "").catch(() => null);
  for (const member of empty()) setDetails(member, details?.get(member.id) ?? failure);
}

/** @type {WeakMap<HTMLElement, Promise<void>>} each section's fillRows, while it runs */
const fillings = new WeakMap();

/**
 * Loads what an open member, or an open call within one, shows.
 * @param {HTMLDetailsElement} details
 */
async function fillOpened(details) {
  const section = details.closest("#members");
  if (!(section instanceof HTMLElement)) return;
  if (details.matches(".member:not(:has(> .def))")) {
    if (!fillings.has(section)) fillings.set(section, fillRows(section).finally(() => fillings.delete(section)));
    await fillings.get(section);
  }
  if (details.dataset.to) stepInto(details, section);
  await Promise.all(all(details, ":is(:scope, :scope > .def) > pre[data-source]", HTMLElement).map(fillBody));
}

/** Opens the member that the address names, as in #.save. */
function openTarget() {
  const member = document.querySelector(".member:target");
  if (member instanceof HTMLDetailsElement) member.open = true;
}

/** @param {HTMLElement} section */
function startMembers(section) {
  const members = all(section, ".group .member", HTMLDetailsElement);
  const filter = one(section, ".filter", HTMLInputElement);
  const unfold = one(section, ".unfold", HTMLButtonElement);
  const noMatch = make("p", { className: "absent", hidden: true }, "No member has that name.");
  const allOpen = () => members.some((member) => !member.hidden) && members.every((member) => member.open || member.hidden);
  const label = () => (unfold.textContent = allOpen() ? "Close all" : "Open all");
  one(section, ".heading", HTMLElement).after(noMatch);

  /** @param {Event} event */
  function toggled({ target }) {
    if (target instanceof HTMLDetailsElement && target.open) fillOpened(target);
    label();
  }

  section.addEventListener("toggle", toggled, { capture: true }); // it doesn't bubble
  filter.addEventListener("input", () => {
    const word = filter.value.trim().toLowerCase();
    for (const member of members) member.hidden = !member.id.toLowerCase().includes(word);
    for (const group of all(section, ".group", HTMLElement)) group.hidden = !group.querySelector(".member:not([hidden])");
    noMatch.hidden = word === "" || members.some((member) => !member.hidden);
    label();
  });
  unfold.addEventListener("click", () => {
    const open = !allOpen();
    for (const member of members) member.open = open && !member.hidden;
  });
}

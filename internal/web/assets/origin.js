// An ancestor's page, as part of the class that the reader came from.

/** What links to ancestors end in, so that they too know the class that the reader came from. */
let originQuery = "";

/** @param {ParentNode} parent */
function carryOrigin(parent) {
  for (const link of parent.querySelectorAll(":is(h1, .stage, #members) a[href*='/class/']:not([href*='?'])")) {
    link.setAttribute("href", link.getAttribute("href") + originQuery);
  }
}

/**
 * @param {Entry[]} classes
 * @param {string} slug
 * @returns {Entry[]} the MRO of the class with that slug; empty if there is none
 */
function orderOf(classes, slug) {
  const order = classes.filter((entry) => entry.slug === slug);
  for (let next = order[0]?.next ?? []; next.length > 0; next = order[order.length - 1].next) {
    order.push(...next.map((index) => classes[index]));
  }
  return order;
}

/**
 * Says what a definition leads to, or what becomes of it, as the summary of its row does.
 * @param {HTMLElement} definition
 * @param {string} origin the name of the class that it is part of
 * @returns {string}
 */
function trailOf(definition, origin) {
  const siblings = all(definition.parentElement ?? definition, ":scope > .def", HTMLElement);
  const owners = (/** @type {HTMLElement[]} */ some) => some.map((each) => one(each, "code", HTMLElement).textContent);
  if (definition.matches(".idle")) return `overridden by ${owners(siblings)[0]}, for ${origin}`;
  const after = siblings.slice(siblings.indexOf(definition) + 1);
  const end = after.findIndex((each) => !each.matches(".later"));
  const next = owners(end < 0 ? after : after.slice(0, end));
  const overridden = owners(after.filter((each) => each.matches(".idle")));
  const parts = [next.map((owner) => `→ ${owner}`).join(" "), overridden.length > 0 && `overrides ${overridden.join(", ")}`];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Makes the rows show what runs for the class that the reader came from.
 * @param {HTMLElement} section of all members
 * @param {string} here this page's slug
 * @param {Entry} origin
 * @param {Map<string, string>} details of its rows
 */
function showMembersOf(section, here, origin, details) {
  const others = new Map(details);
  for (const member of all(section, ".member", HTMLDetailsElement)) {
    const html = details.get(member.id);
    if (!html) continue;
    others.delete(member.id);
    setDetails(member, html);
    const owner = member.closest(".group")?.querySelector("h3 a")?.getAttribute("href") ?? `../class/${here}.html${originQuery}`;
    const isOwners = (/** @type {HTMLElement} */ each) => each.querySelector(":scope > p > code > a")?.getAttribute("href") === owner;
    const definition = all(member, ":scope > .def", HTMLElement).find(isOwners);
    const trail = definition ? trailOf(definition, origin.name) : "";
    const summary = one(member, "summary", HTMLElement);
    summary.querySelector("small")?.remove();
    if (trail) summary.append(make("small", {}, trail));
  }
  // A trace may lead to members that only the subclass has.
  section.append(make("div", { hidden: true, innerHTML: [...others.values()].join("") }));
  const alone = make("a", { href: `${here}.html#members` }, "Show them for this class alone");
  one(section, ".heading", HTMLElement).after(make("p", { className: "context" }, "As they run for ", make("code", {}, origin.name), ". ", alone));
}

/**
 * Adds the banner that shows this page's place in the MRO of the class that the reader came from.
 * @param {HTMLElement} article
 * @param {Entry[]} order
 * @param {number} place
 * @param {boolean} hasMembers whether the rows are those of that class
 */
function showOrigin(article, order, place, hasMembers) {
  const code = (/** @type {string} */ text) => make("code", {}, text);
  const chips = order.map((entry, i) =>
    entry.slug
      ? make("a", { href: addressOf(entry) + (i > 0 ? originQuery : ""), ariaCurrent: i === place ? "page" : null }, entry.name)
      : make("span", { className: "doubt" }, entry.name),
  );
  const origin = make("a", { href: addressOf(order[0]) }, code(order[0].name));
  const text = make("p", {}, "You came from ", origin, `. In its order, this class is number ${place + 1} of ${order.length}`);
  if (!hasMembers) text.append(". The members below are as they run for ", code(order[place].name), " alone");
  else if (order[place + 1]) text.append(", and ", code("super()"), " here looks next in ", code(order[place + 1].name));
  text.append(".");
  const strip = make("div", { className: "chips" }, ...chips);
  article.prepend(make("nav", { className: "origin", ariaLabel: "The class that you came from" }, text, strip));
  strip.scrollTop = chips[place].offsetTop - (strip.clientHeight - chips[place].offsetHeight) / 2;
}

/**
 * Shows a class as part of the one in the address, if there is one, and passes that on to the links to ancestors.
 * @param {HTMLElement} article
 */
async function keepOrigin(article) {
  const { page: here = "", details: ownScript = "" } = article.dataset;
  const query = (/** @type {string} */ from, /** @type {string} */ members) => `?from=${from}${members === from ? "" : `&members=${members}`}`;
  const given = new URLSearchParams(location.search);
  const from = given.get("from") ?? "";
  const script = given.get("members") ?? from;
  const isValid = from !== "" && /^[\w.~-]*$/.test(script);
  const order = isValid ? orderOf(await loadEntries().catch(() => []), from) : [];
  const place = order.findIndex((entry) => entry.slug === here);
  originQuery = place > 0 ? query(from, script) : query(here, ownScript);
  carryOrigin(article);
  if (place <= 0) return;
  const details = await loadDetails(script).catch(() => null); // an old link may name a script that is gone
  const section = all(article, "#members", HTMLElement)[0];
  if (details && section) showMembersOf(section, here, order[0], details);
  showOrigin(article, order, place, details !== null);
}

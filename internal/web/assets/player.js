// Plays a merge. Every decision has been made in Go; this only shows them one at a time.

/**
 * Classes are numbered as the diagram's boxes are. A step that is stuck has the list -1.
 * @typedef {{head: number, list: number, blocker: number}} Skip
 * @typedef {{skipped: Skip[], taken: number, list: number}} Step
 * @typedef {{subject: number, names: string[], lists: number[][], steps: Step[]}} Merge
 *
 * A moment is one box of the flowchart. `round` counts the steps before it, and `waits` are those of its own so far.
 * @typedef {"start" | "pick" | "test" | "wait" | "take" | "done" | "stuck"} Phase
 * @typedef {{phase: Phase, round: number, head: number, list: number, waits: Skip[]}} Moment
 */

/**
 * @param {Merge} merge
 * @returns {Moment[]}
 */
function momentsOf({ steps }) {
  const idle = { head: -1, list: -1, waits: [] };
  /** @type {Moment[]} */
  const moments = [{ ...idle, phase: "start", round: 0 }];
  for (const [round, { skipped, taken, list }] of steps.entries()) {
    for (const [i, skip] of skipped.entries()) {
      const at = { round, head: skip.head, list: skip.list, waits: skipped.slice(0, i) };
      moments.push({ ...at, phase: "pick" }, { ...at, phase: "test" }, { ...at, phase: "wait", waits: [...at.waits, skip] });
    }
    if (list < 0) return [...moments, { ...idle, phase: "stuck", round, waits: skipped }];
    const at = { round, head: taken, list, waits: skipped };
    moments.push({ ...at, phase: "pick" }, { ...at, phase: "test" }, { ...at, phase: "take" });
  }
  return [...moments, { ...idle, phase: "done", round: steps.length }];
}

/**
 * The classes of the result when a moment's round starts.
 * @param {Merge} merge
 * @param {Moment} moment
 * @returns {number[]}
 */
function mergedBefore(merge, moment) {
  return [merge.subject, ...merge.steps.slice(0, moment.round).map((step) => step.taken)];
}

/**
 * The waits whose reasons a moment shows.
 * @param {Moment} moment
 * @returns {Skip[]}
 */
function blocksOf({ phase, waits }) {
  if (phase === "stuck") return waits;
  return phase === "wait" ? waits.slice(-1) : [];
}

/**
 * @param {Merge} merge
 * @param {number} list
 * @returns {string}
 */
function listName({ names, lists }, list) {
  return list === lists.length - 1 ? "bases" : `mro(${names[lists[list][0]]})`;
}

/**
 * Says what happens at a moment.
 * @param {Merge} merge
 * @param {Moment} moment
 * @returns {(Node | string)[]}
 */
function tell(merge, moment) {
  const code = (/** @type {string} */ text) => make("code", {}, text);
  const listed = (/** @type {number} */ list) => (list === merge.lists.length - 1 ? "the list of bases" : code(listName(merge, list)));
  const subject = code(merge.names[merge.subject]);
  const head = code(merge.names[moment.head] ?? "");
  switch (moment.phase) {
    case "start":
      return [subject, " comes first. The rest is merged from these lists. A list’s first class is its head; the others are its tail."];
    case "pick":
      return [moment.waits.length > 0 ? "Go on to the next head: " : "Start from the first list that has a head: ", head, ", in ", listed(moment.list), "."];
    case "test":
      return ["Is ", head, " in the tail of any list? If it is, some class still has to come before it."];
    case "wait": {
      const { blocker } = blocksOf(moment)[0];
      const merged = mergedBefore(merge, moment);
      const ahead = merge.lists[blocker].filter((box) => !merged.includes(box))[0];
      return ["Yes: ", head, " is in the tail of ", listed(blocker), ", behind ", code(merge.names[ahead]), ". It must wait."];
    }
    case "take":
      return ["No tail has ", head, ", so it joins the result, and is crossed off every list."];
    case "done":
      return ["Every list is empty. The result is the order that C3 gives ", subject, "."];
    case "stuck":
      return ["Stuck: every head is in some tail, so none can come next. No order for ", subject, " agrees with all of the lists."];
  }
}

/**
 * Draws the lists and the result. A long list shows only what matters now, so that the lists stay in view.
 * @param {Merge} merge
 * @param {Moment} moment
 * @returns {HTMLElement[]}
 */
function drawLists(merge, moment) {
  const [longList, longResult] = [9, 14];
  const { phase, head, waits } = moment;
  const merged = mergedBefore(merge, moment);
  const gone = new Set(merged);
  const blocks = blocksOf(moment);

  const rows = merge.lists.flatMap((list, i) => {
    const first = list.filter((box) => gone.has(box)).length;
    const states = list.map((box, k) => {
      if (k < first) return "gone";
      if (k > first && blocks.some((skip) => skip.blocker === i && skip.head === box)) return "blocking";
      if (k > first) return phase === "test" ? "scanned" : "";
      if (waits.some((skip) => skip.head === box)) return "waiting";
      if (box === head && phase === "take") return "taken";
      return box === head && i === moment.list ? "tried" : "head";
    });
    const keep = (/** @type {number} */ k) => list.length <= longList || (k >= first && k < first + 3) || (k > first && list[k] === head) || states[k] === "blocking";
    const className = blocks.some((skip) => skip.blocker === i) ? "bad" : "";
    return [make("code", { className }, listName(merge, i)), drawChips(merge, list, states, keep)];
  });

  const result = phase === "take" ? [...merged, head] : merged;
  const states = result.map((box) => (box === head ? "taken" : "merged"));
  const keep = (/** @type {number} */ k) => phase === "done" || result.length <= longResult || k === 0 || k >= result.length - 4;
  return [...rows, make("code", {}, "result"), drawChips(merge, result, states, keep)];
}

/**
 * @param {Merge} merge
 * @param {number[]} boxes
 * @param {string[]} states a CSS class for each
 * @param {(index: number) => boolean} keep a run of others is only counted
 * @returns {HTMLElement}
 */
function drawChips({ names }, boxes, states, keep) {
  const row = make("div", { className: "chips" });
  for (let k = 0; k < boxes.length; ) {
    const start = k++;
    if (keep(start) || k === boxes.length || keep(k)) {
      row.append(make("span", { className: states[start] }, names[boxes[start]]));
      continue;
    }
    while (k < boxes.length && !keep(k)) k++;
    const title = boxes.slice(start, k).map((box) => names[box]).join(", ");
    row.append(make("span", { className: "more", title }, `${k - start} ${states[k - 1] === "gone" ? "taken" : "more"}`));
  }
  return row;
}

/**
 * Lights the diagram as of a moment. At the start it is left as it was drawn.
 * @param {HTMLElement} article
 * @param {Merge} merge
 * @param {Moment} moment
 */
function lightDiagram(article, merge, moment) {
  const { phase, head } = moment;
  const playing = phase !== "start";
  const taken = new Set([...mergedBefore(merge, moment), ...(phase === "take" ? [head] : [])]);
  for (const box of all(article, ".mro-box", SVGElement)) {
    const index = Number(box.dataset.box);
    box.classList.toggle("is-taken", playing && taken.has(index) && !box.classList.contains("mro-fault"));
    box.classList.toggle("is-waiting", playing && !taken.has(index));
    box.classList.toggle("is-head", index === head && (phase === "pick" || phase === "test"));
    box.classList.toggle("is-blocked", blocksOf(moment).some((skip) => skip.head === index));
    if (index === head) centreBox(box);
  }
  // The subclasses that a head still waits for.
  for (const edge of all(article, ".mro-edge", SVGElement)) {
    const blocked = blocksOf(moment).some((skip) => skip.head === Number(edge.dataset.to));
    edge.classList.toggle("is-blocked", phase === "wait" && blocked && !taken.has(Number(edge.dataset.from)));
  }
}

/** @returns {number} the step that the page's player shows; 0 if there is no player */
function mergeStep() {
  return all(document, ".controls input", HTMLInputElement)[0]?.valueAsNumber ?? 0;
}

/**
 * Moves the page's player, if there is one, to a step or as near to it as the merge goes.
 * @param {number} step
 */
function showMergeStep(step) {
  for (const panel of all(document, ".merge", HTMLDetailsElement)) {
    const slider = one(panel, "input", HTMLInputElement);
    panel.open ||= step > 0;
    slider.value = String(step || 0);
    slider.dispatchEvent(new Event("input"));
  }
}

/**
 * Starts the player at step 0. Whenever it moves, the panel sends a "step" event, which bubbles.
 * @param {HTMLElement} article
 * @param {HTMLDetailsElement} panel
 */
function startPlayer(article, panel) {
  const pace = 900; // milliseconds for a moment
  /** @type {Merge} */
  const merge = JSON.parse(panel.dataset.merge ?? "");
  const moments = momentsOf(merge);
  const last = moments.length - 1;
  panel.insertAdjacentHTML("beforeend", playerMarkup);
  one(panel, ".lists", HTMLElement).after(...all(panel, ".cause", HTMLElement));
  const slider = one(panel, "input", HTMLInputElement);
  const button = (/** @type {string} */ name) => one(panel, `[data-go=${name}]`, HTMLButtonElement);
  let now = 0;
  let timer = 0;

  /**
   * @param {number} index
   * @param {boolean} [playing] whether to go on by itself
   */
  function show(index, playing = false) {
    const before = now;
    now = Math.max(0, Math.min(index, last));
    clearTimeout(timer);
    timer = playing && now < last ? setTimeout(() => panel.isConnected && show(now + 1, true), pace) : 0;
    const moment = moments[now];
    slider.value = String(now);
    button("play").textContent = timer ? "Pause" : "Play";
    button("first").ariaDisabled = button("back").ariaDisabled = String(now === 0);
    button("last").ariaDisabled = button("next").ariaDisabled = String(now === last);
    one(panel, "output", HTMLElement).textContent = `${now} / ${last}`;
    one(panel, ".story", HTMLElement).replaceChildren(...tell(merge, moment));
    one(panel, ".lists", HTMLElement).replaceChildren(...drawLists(merge, moment));
    for (const box of all(panel, "[data-phase]", SVGElement)) box.classList.toggle("lit", box.dataset.phase === moment.phase);
    for (const cause of all(panel, ".cause", HTMLElement)) cause.hidden = moment.phase !== "stuck";
    lightDiagram(article, merge, moment);
    if (now !== before) panel.dispatchEvent(new Event("step", { bubbles: true }));
  }

  /** @param {Moment} moment */
  const startsWaiting = ({ phase, round, head }) => phase === "wait" && !merge.steps[round - 1]?.skipped.some((skip) => skip.head === head);

  /** @param {number} direction 1 or -1 */
  function toWait(direction) {
    let index = now + direction;
    while (moments[index] && !startsWaiting(moments[index])) index += direction;
    show(index);
  }

  slider.max = String(last);
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  button("first").addEventListener("click", () => show(0));
  button("back").addEventListener("click", () => show(now - 1));
  button("next").addEventListener("click", () => show(now + 1));
  button("last").addEventListener("click", () => show(last));
  button("play").addEventListener("click", () => (timer ? show(now) : show(now < last ? now + 1 : 0, true)));
  panel.addEventListener("toggle", () => panel.open || show(0));
  // One handler for the page: in the playground, each new player takes the keys from the one before.
  document.onkeydown = (event) => {
    const focus = document.activeElement;
    const inside = panel.contains(focus);
    if (!panel.open || !panel.isConnected || isSpokenFor(event) || focus?.matches("pre, .canvas")) return;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction && event.shiftKey) toWait(direction);
    else if (direction) show(now + direction);
    else if (inside && event.key === "Home") show(0);
    else if (inside && event.key === "End") show(last);
    else return;
    event.preventDefault();
  };
  show(0);
}

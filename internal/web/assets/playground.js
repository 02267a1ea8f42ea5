// The playground. Its state is in the address, after the #, so a link or a reload brings it back:
// `code`, the chosen `class` and the merge's `step`. A link may add a `line` and `column`, or the id of a part as `at`.

const typingPause = 150; // milliseconds without a key before asking

class Playground {
  #chosen = ""; // empty for the default class
  #step = 0;
  #length = 0; // of the code, before the next edit
  #replaced = true; // whether the code has changed by more than keystrokes since the answer on show
  #asking = new AbortController();
  #typingTimer = 0;
  #savingTimer = 0;

  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    const { engine, worker } = one(document, ".playground", HTMLElement).dataset;
    this.engine = engine && worker ? startEngine(engine, worker) : answerFromServer;
    this.editor = new Editor(area, (message) => this.#tell(message));
    this.answer = one(document, "#answer", HTMLElement);
    this.problems = one(document, "#problems", HTMLElement);
    this.examples = all(document, ".examples button", HTMLButtonElement);

    area.addEventListener("input", (event) => this.#edited(isKeystroke(event, area.textLength - this.#length)));
    for (const example of this.examples) example.addEventListener("click", () => this.#chooseExample(example.dataset.code ?? ""));
    one(document, "#undo", HTMLElement).addEventListener("click", () => this.editor.run("undo"));
    const share = one(document, "#share", HTMLElement);
    share.hidden = !navigator.clipboard; // as on plain http
    share.addEventListener("click", () => this.#copyLink(share));
    this.answer.addEventListener("step", () => {
      this.#step = mergeStep();
      this.#saveSoon();
    });
    // However a link is then opened or copied, it has the code. Giving every link a copy at once would be too slow.
    for (const type of ["pointerover", "pointerdown", "focusin"]) document.addEventListener(type, (event) => this.#completeLink(event));
    document.addEventListener("click", (event) => this.#followLink(event));
    window.addEventListener("hashchange", () => this.#readAddress());
    this.#readAddress();
  }

  #state() {
    const state = new URLSearchParams({ code: this.editor.area.value });
    if (this.#chosen) state.set("class", this.#chosen);
    if (this.#step) state.set("step", String(this.#step));
    return state;
  }

  #save() {
    clearTimeout(this.#savingTimer);
    history.replaceState(null, "", `#${this.#state()}`);
  }

  /** Browsers limit how often the address may change. */
  #saveSoon() {
    clearTimeout(this.#savingTimer);
    const { hash } = location; // a new address may arrive some time before its hashchange, and must not be overwritten
    this.#savingTimer = setTimeout(() => location.hash === hash && this.#save(), 100);
  }

  /** Makes an entry in the history, for Back to return to. */
  #addHistory() {
    this.#save();
    history.pushState(null, "", location.hash);
  }

  async #readAddress() {
    clearTimeout(this.#savingTimer);
    const saved = new URLSearchParams(location.hash.slice(1));
    const code = saved.get("code") ?? (this.editor.area.value || this.examples[0].dataset.code) ?? "";
    if (!this.editor.fits(code.length)) return this.#fail(this.editor.area.dataset.tooLong ?? "");
    this.editor.load(code);
    [this.#length, this.#replaced] = [code.length, true];
    this.#chosen = saved.get("class") ?? "";
    this.#step = Number(saved.get("step")) || 0;
    await this.ask();
    this.#goTo(saved);
  }

  /** @param {boolean} small whether the code is still much the same */
  #edited(small) {
    this.#asking.abort();
    [this.#length, this.#step] = [this.editor.area.textLength, 0];
    if (!small) [this.#chosen, this.#replaced] = ["", true];
    this.#saveSoon();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.ask({ typed: true }), typingPause);
  }

  /** @param {string} code */
  #chooseExample(code) {
    this.#addHistory();
    this.editor.replace(code);
    this.#edited(false);
    this.ask();
  }

  /** @param {HTMLElement} button */
  async #copyLink(button) {
    this.#save();
    button.textContent = await navigator.clipboard.writeText(location.href).then(() => "Copied", () => "Copy the address");
    setTimeout(() => (button.textContent = "Copy link"), 2000);
  }

  /**
   * Gives the link under an event the whole state, if it leads within the page.
   * @param {Event} event
   * @returns {URLSearchParams | undefined} what the link itself asks for
   */
  #completeLink({ target }) {
    const link = target instanceof Element ? target.closest("a[href^='#']") : null;
    if (!(link instanceof HTMLElement || link instanceof SVGElement)) return undefined;
    const fragment = (link.dataset.fragment ??= link.getAttribute("href")?.slice(1) ?? "");
    const wanted = new URLSearchParams(fragment.includes("=") ? fragment : `at=${fragment}`);
    const state = this.#state();
    if (wanted.has("class")) state.delete("step");
    for (const [key, value] of wanted) state.set(key, value);
    link.setAttribute("href", `#${state}`);
    return wanted;
  }

  /** @param {MouseEvent} event */
  async #followLink(event) {
    const wanted = this.#completeLink(event);
    if (!wanted || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const chosen = wanted.get("class");
    if (chosen) {
      this.#addHistory();
      [this.#chosen, this.#step] = [chosen, 0];
      this.#save();
      await this.ask();
      all(this.answer, ".choices [aria-current]", HTMLElement)[0]?.focus();
    }
    this.#goTo(wanted);
  }

  /** @param {URLSearchParams} wanted */
  #goTo(wanted) {
    if (Number(wanted.get("line")) > 0) this.editor.goTo(Number(wanted.get("line")), Number(wanted.get("column")) || 1);
    const part = document.getElementById(wanted.get("at") ?? "");
    if (!part) return;
    if (part instanceof HTMLDetailsElement) part.open = true;
    part.tabIndex = -1;
    part.focus({ preventScroll: true });
    part.scrollIntoView();
  }

  /** Asks for the answer to the code as it is now, and shows it. */
  async ask({ typed = false } = {}) {
    clearTimeout(this.#typingTimer);
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    for (const example of this.examples) example.ariaPressed = String(example.dataset.code === this.editor.area.value);
    const slow = setTimeout(() => signal.aborted || this.#markStale("Working…"), 500);
    const reply = make("div", {});
    try {
      reply.innerHTML = await this.engine(this.#state(), signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(/** @type {Error} */ (error).message);
      return;
    } finally {
      clearTimeout(slow);
    }
    if (signal.aborted) return;
    // New classes are new code, to which an earlier choice doesn't apply.
    if (typed && this.#chosen && classNamesIn(reply) && classNamesIn(reply) !== classNamesIn(this.answer)) return this.#edited(false);
    this.#show(reply);
  }

  /** @param {HTMLElement} reply */
  #show(reply) {
    const problems = one(reply, ".problems", HTMLElement);
    const marked = all(problems, "[data-line]", HTMLElement).reverse(); // so that a line's first problem wins
    this.editor.mark(new Map(marked.map((problem) => [Number(problem.dataset.line), problem.classList.contains("error") ? "error" : "warning"])));
    this.problems.replaceChildren(problems);
    const article = all(reply, ".class", HTMLElement)[0];
    // While a line is half typed, the last answer stays, dimmed.
    const halfTyped = !article && !this.#replaced && problems.querySelector(".error");
    if (halfTyped) return this.#markStale("This answer is for the code before the error.");
    this.#replaced = !article;
    const folds = new Map(noteFolds(document.body, ""));
    this.answer.replaceChildren(reply);
    this.#markStale("");
    if (!article) return;
    startClass(article);
    reopen(document.body, "", folds);
    showMergeStep(this.#step);
  }

  /** @param {string} reason why the answer on show isn't for the code on show; empty if it is */
  #markStale(reason) {
    const label = one(document, "#stale", HTMLElement);
    this.answer.inert = reason !== "" && classNamesIn(this.answer) !== "";
    label.hidden = !this.answer.inert;
    label.textContent = reason;
  }

  /** @param {string} message why there is no answer */
  #fail(message) {
    this.#tell(message);
    this.answer.replaceChildren();
    this.#replaced = true;
    this.#markStale("");
  }

  /** @param {string} message */
  #tell(message) {
    this.problems.replaceChildren(make("div", { className: "problems" }, make("p", { className: "notice error" }, message)));
    this.editor.mark(new Map());
  }
}

/**
 * @param {Event} event of an edit
 * @param {number} growth of the text, in characters
 * @returns {boolean}
 */
function isKeystroke(event, growth) {
  const longestIndent = 16;
  const typed = event instanceof InputEvent && /^(insertText|insertLineBreak|insertCompositionText|delete)/.test(event.inputType);
  return typed && (event.data ?? "").trim().length <= 1 && Math.abs(growth) <= longestIndent;
}

/**
 * @param {HTMLElement} answer
 * @returns {string}
 */
function classNamesIn(answer) {
  return all(answer, ".choices a", HTMLElement).map((choice) => choice.textContent).join();
}

/**
 * @param {HTMLTextAreaElement} area
 * @returns {() => Promise<void>} what asks for the answer again
 */
function startPlayground(area) {
  const playground = new Playground(area);
  return () => playground.ask();
}

// The playground. Its state is in the address, after the #, so a link or a reload brings it back.

/**
 * @param {HTMLTextAreaElement} editor
 * @returns {() => Promise<void>} what asks for the answer again
 */
function startPlayground(editor) {
  const pause = 150; // milliseconds without a key before asking
  const answer = one(document, "#answer", HTMLElement);
  const problems = one(document, "#problems", HTMLElement);
  const examples = all(document, ".examples button", HTMLButtonElement);
  let chosen = "";
  let shown = ""; // the state that the answer is for
  let timer = 0;
  let asking = new AbortController();

  const state = () => new URLSearchParams({ code: editor.value, ...(chosen && { class: chosen }) });

  async function ask() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    for (const example of examples) example.ariaPressed = String(example.dataset.code === editor.value);
    const body = state();
    const reply = make("div", {});
    try {
      const response = await fetch("answer", { method: "POST", body, signal });
      if (!response.ok) throw new Error(await response.text());
      reply.innerHTML = await response.text();
      problems.replaceChildren(one(reply, ".problems", HTMLElement));
    } catch (error) {
      if (signal.aborted) return;
      const reason = error instanceof TypeError ? "mro serve is no longer running." : /** @type {Error} */ (error).message;
      problems.replaceChildren(make("div", { className: "notice error" }, reason));
    }
    // While a line is half typed, the last answer stays, dimmed.
    const article = all(reply, ".class", HTMLElement)[0];
    answer.classList.toggle("stale", !article);
    if (!article) return;
    const reading = notePlace();
    answer.replaceChildren(reply);
    startClass(article);
    returnTo(shown === String(body) ? reading : { ...reading, step: 0 });
    shown = String(body);
  }

  function readAddress() {
    const saved = new URLSearchParams(location.hash.slice(1));
    editor.value = saved.get("code") ?? examples[0].dataset.code ?? "";
    chosen = saved.get("class") ?? "";
    ask();
  }

  editor.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      history.replaceState(null, "", `#${state()}`);
      ask();
    }, pause);
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const line = editor.value.slice(0, editor.selectionStart).split("\n").pop() ?? "";
    event.preventDefault();
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, `\n${line.match(/^\s*/)?.[0]}${line.endsWith(":") ? "    " : ""}`);
  });
  for (const example of examples) {
    example.addEventListener("click", () => (location.hash = String(new URLSearchParams({ code: example.dataset.code ?? "" }))));
  }
  // Links within the answer must not take the state out of the address.
  answer.addEventListener("click", (event) => {
    const href = (event.target instanceof Element && event.target.closest("a")?.getAttribute("href")) || "";
    if (!href.startsWith("#")) return;
    event.preventDefault();
    chosen = new URLSearchParams(href.slice(1)).get("class") ?? chosen;
    location.hash = String(state());
    document.getElementById(decodeURIComponent(href.slice(1)))?.scrollIntoView();
  });
  window.addEventListener("hashchange", () => location.hash === "#main" || readAddress());
  readAddress();
  return ask;
}

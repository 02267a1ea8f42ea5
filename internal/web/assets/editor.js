// The playground's editor: a text area with line numbers. Its edits go through execCommand, so that they can be undone.

class Editor {
  /** @type {Map<number, string>} the CSS class of each line that has a problem */
  #marks = new Map();
  #lines = 1;

  /**
   * @param {HTMLTextAreaElement} area
   * @param {(message: string) => void} refuse is told why an edit was not made
   */
  constructor(area, refuse) {
    this.area = area;
    this.gutter = one(document, ".gutter", HTMLElement);
    area.addEventListener("input", () => this.#resize());
    area.addEventListener("scroll", () => this.#drawGutter());
    new ResizeObserver(() => this.#drawGutter()).observe(area);
    // Laying out megabytes of text would freeze the page.
    area.addEventListener("beforeinput", (event) => {
      const kept = area.textLength - (area.selectionEnd - area.selectionStart);
      if (!event.data || this.fits(kept + event.data.length)) return;
      event.preventDefault();
      refuse(area.dataset.tooLong ?? "");
    });
    area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
      event.preventDefault();
      document.execCommand("insertText", false, `\n${line.match(/^\s*/)?.[0]}${line.trimEnd().endsWith(":") ? "    " : ""}`);
    });
    // After an example is chosen, the focus is on its button.
    document.addEventListener("keydown", (event) => {
      const inField = event.target instanceof Element && event.target.matches("textarea, input[type=search]");
      if (inField || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      this.run(event.shiftKey ? "redo" : "undo");
    });
  }

  /** @param {number} length in characters */
  fits(length) {
    return length <= Number(this.area.dataset.longest);
  }

  /** @param {string} text to start afresh with: this can't be undone */
  load(text) {
    if (text !== this.area.value) this.area.value = text;
    this.#resize();
  }

  /** @param {string} text */
  replace(text) {
    this.area.setSelectionRange(0, this.area.textLength);
    this.run("insertText", text);
    this.area.setSelectionRange(0, 0);
    this.area.scrollTo(0, 0);
  }

  /**
   * Runs an editing command, and gives the focus back to where it was.
   * @param {string} command
   * @param {string} [value]
   */
  run(command, value) {
    const focused = document.activeElement;
    this.area.focus({ preventScroll: true });
    document.execCommand(command, false, value);
    this.area.blur();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /**
   * Puts the caret at a place, and brings that into view.
   * @param {number} line from 1
   * @param {number} column from 1, in characters
   */
  goTo(line, column) {
    const lines = this.area.value.split("\n").slice(0, line);
    const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
    const offset = [...lines, before].join("\n").length;
    this.area.setSelectionRange(offset, offset);
    this.area.focus({ preventScroll: true });
    this.area.scrollTop = (line - 0.5) * this.#lineHeight() - this.area.clientHeight / 2;
    const characterWidth = 0.6 * parseFloat(getComputedStyle(this.area).fontSize); // near enough for any monospace font
    this.area.scrollLeft = column * characterWidth - this.area.clientWidth * 0.6;
    this.area.scrollIntoView({ block: "nearest" });
  }

  /** @param {Map<number, string>} marks */
  mark(marks) {
    this.#marks = marks;
    this.#drawGutter();
  }

  #lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  #resize() {
    const [fewestRows, mostRows] = [4, 60];
    this.#lines = this.area.value.split("\n").length;
    this.area.rows = Math.min(Math.max(this.#lines, fewestRows), mostRows);
    this.#drawGutter();
  }

  /** Draws only the numbers that are in sight. */
  #drawGutter() {
    const { scrollTop, clientHeight } = this.area;
    const height = this.#lineHeight();
    const first = Math.max(Math.floor(scrollTop / height), 1);
    const last = Math.min(Math.ceil((scrollTop + clientHeight) / height), this.#lines);
    const numbers = make("div", {});
    for (let line = first; line <= last; line++) numbers.append(make("span", { className: this.#marks.get(line) ?? "" }, String(line)));
    numbers.style.translate = `0 ${(first - 1) * height - scrollTop}px`;
    this.gutter.replaceChildren(numbers);
  }
}

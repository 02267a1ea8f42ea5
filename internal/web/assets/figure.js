// A diagram that is wider than its place: it fits at first, and can be zoomed to its own size and dragged.

/**
 * Scrolls a zoomed diagram, but never the page, to a box that is out of sight.
 * @param {Element} box
 */
function centreBox(box) {
  const canvas = box.closest(".canvas");
  if (!canvas) return;
  const [inner, outer] = [box.getBoundingClientRect(), canvas.getBoundingClientRect()];
  if (inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  canvas.scrollBy((inner.left + inner.right - outer.left - outer.right) / 2, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
}

/** @param {HTMLElement} figure */
function startFigure(figure) {
  const readable = 0.85; // of the diagram's own size
  const canvas = one(figure, ".canvas", HTMLElement);
  const svg = one(canvas, "svg", SVGSVGElement);
  const button = make("button", { type: "button", className: "zoom", hidden: true }, "Zoom in");
  figure.append(button);
  const isCramped = () => canvas.clientWidth < readable * svg.width.baseVal.value;
  figure.parentElement?.classList.toggle("wide", isCramped()); // the list beside it makes way
  new ResizeObserver(() => (button.hidden = !figure.classList.contains("zoomed") && !isCramped())).observe(canvas);
  centreBox(one(svg, ".mro-subject", SVGElement));

  /** @param {{clientX: number, clientY: number}} point of the fitted diagram, to keep in the middle */
  function toggle({ clientX, clientY }) {
    const fitted = svg.getBoundingClientRect();
    const zoomed = figure.classList.toggle("zoomed");
    button.textContent = zoomed ? "Fit to width" : "Zoom in";
    const scale = svg.getBoundingClientRect().width / fitted.width;
    canvas.scrollTo((clientX - fitted.left) * scale - canvas.clientWidth / 2, (clientY - fitted.top) * scale - canvas.clientHeight / 2);
  }

  button.addEventListener("click", () => {
    const { x, y, width } = one(svg, ".mro-subject", SVGElement).getBoundingClientRect();
    toggle({ clientX: x + width / 2, clientY: y });
  });
  canvas.addEventListener("dblclick", (event) => button.hidden || toggle(event));
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== canvas) canvas.scrollBy(-event.movementX, -event.movementY);
  });
}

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
  panByDragging(canvas);
}

/**
 * Lets the mouse drag a diagram by any part of it. A box that has been dragged is not followed as a link.
 * @param {HTMLElement} canvas
 */
function panByDragging(canvas) {
  const slack = 4; // pixels that the mouse may move during a click
  /** @type {{x: number, y: number, left: number, top: number} | null} */
  let grip = null;
  let hasMoved = false;
  canvas.addEventListener("pointerdown", ({ pointerType, button, target, clientX, clientY }) => {
    const canScroll = canvas.scrollWidth > canvas.clientWidth || canvas.scrollHeight > canvas.clientHeight;
    const isGrip = canScroll && pointerType === "mouse" && button === 0 && target !== canvas; // that is a scroll bar
    grip = isGrip ? { x: clientX, y: clientY, left: canvas.scrollLeft, top: canvas.scrollTop } : null;
    hasMoved = false;
  });
  canvas.addEventListener("pointermove", ({ buttons, pointerId, clientX, clientY }) => {
    if (!grip || buttons !== 1) return;
    hasMoved ||= Math.hypot(clientX - grip.x, clientY - grip.y) > slack;
    if (!hasMoved) return;
    canvas.setPointerCapture(pointerId);
    canvas.scrollTo(grip.left + grip.x - clientX, grip.top + grip.y - clientY);
  });
  canvas.addEventListener("pointerup", () => (grip = null));
  canvas.addEventListener("dragstart", (event) => grip && event.preventDefault()); // the browser would drag the link
  canvas.addEventListener("click", (event) => hasMoved && event.detail > 0 && event.preventDefault());
}

// The findings of a large project, which come after the page: the server has to check all the files first.

/**
 * Loads the findings of a page that lacks them.
 * @param {HTMLElement} mark which says so
 */
async function fillFindings(mark) {
  const html = /** @type {string | null} */ (await load(mark.dataset.findings ?? "").catch(() => null));
  if (html === null) {
    mark.textContent = "findings not loaded: reload the page";
    return;
  }
  keepingScroll(() => {
    one(document, "#findings", HTMLElement).outerHTML = html;
    mark.remove();
  });
}

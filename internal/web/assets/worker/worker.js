// The static playground's worker. It is served after Go's wasm_exec.js. The first message brings the compiled program,
// and each later one is a question: see engine.js.

/**
 * `Go` comes from wasm_exec.js, and `mroAnswer` from cmd/playground.
 * @type {{
 *   Go: new () => {importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>},
 *   mroAnswer: (code: string, chosen: string) => {html?: string, error?: string} | undefined,
 * }}
 */
const provided = /** @type {any} */ (globalThis);

onunhandledrejection = ({ reason }) => reportError(reason);

onmessage = async (/** @type {MessageEvent<WebAssembly.Module>} */ { data: program }) => {
  const go = new provided.Go();
  go.run(await WebAssembly.instantiate(program, go.importObject));
  onmessage = ({ data: [code, chosen] }) => {
    postMessage(provided.mroAnswer(code, chosen) ?? { error: "mro has crashed on this code, which is a bug. The browser’s console tells how." });
  };
  postMessage({});
};

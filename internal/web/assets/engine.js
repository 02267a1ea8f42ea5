// Where the playground's answers come from: mro serve or, in the static playground, the same Go code as WebAssembly.

/**
 * Returns the HTML of the answer to a question, which has `code` and `class`. Its errors are worded for the reader.
 * @typedef {(question: URLSearchParams, signal: AbortSignal) => Promise<string>} Engine
 */

/** @type {Engine} */
async function answerFromServer(question, signal) {
  const response = await fetch("answer", { method: "POST", body: question, signal }).catch(() => {
    throw new Error("mro serve is no longer running.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/**
 * @param {string} address of gzipped WebAssembly
 * @returns {Promise<WebAssembly.Module>}
 */
async function compileProgram(address) {
  if (location.protocol === "file:") throw new Error("The playground must come from a web server. To try it, run python3 -m http.server in its folder.");
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const file = await response.blob();
    // Some hosts send a .gz file as an encoding, and then the browser has unpacked it.
    const unpacked = (await file.slice(1, 4).text()) === "asm";
    const program = new Response(unpacked ? file : file.stream().pipeThrough(new DecompressionStream("gzip")));
    return await WebAssembly.compile(await program.arrayBuffer());
  } catch (cause) {
    throw new Error(`The playground could not be loaded (${/** @type {Error} */ (cause).message}). Edit the code or reload to try again.`, { cause });
  }
}

/**
 * Sends a worker a message, and waits for its reply.
 * @param {Worker} worker
 * @param {unknown} message
 * @param {AbortSignal} [giveUp]
 * @returns {Promise<{html?: string, error?: string}>}
 */
function callWorker(worker, message, giveUp) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error("mro could not finish this code in the browser. It may be too deeply nested; the mro command takes more."));
    };
    giveUp?.addEventListener("abort", () => reject(giveUp.reason));
    worker.postMessage(message);
  });
}

/**
 * Runs the program in a worker, so that the page stays alive. A worker that fails or takes too long is replaced.
 * @param {string} programAddress
 * @param {string} workerAddress
 * @returns {Engine}
 */
function startEngine(programAddress, workerAddress) {
  const longestAnswer = 15; // seconds
  const longestUnwanted = 1; // seconds, once the code has changed
  /** @type {WebAssembly.Module | undefined} */
  let program;
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Promise<unknown>} */
  let busy = Promise.resolve();

  /** @type {Engine} */
  async function answer(question, signal) {
    program ??= await compileProgram(programAddress);
    if (!worker) await callWorker((worker = new Worker(workerAddress)), program);
    if (signal.aborted) return "";
    const limit = new AbortController();
    const giveUpAfter = (/** @type {number} */ seconds) =>
      setTimeout(() => limit.abort(new Error(`The playground gave up on this code after ${seconds} seconds.`)), 1000 * seconds);
    giveUpAfter(longestAnswer);
    signal.addEventListener("abort", () => giveUpAfter(longestUnwanted));
    const { html, error } = await callWorker(worker, [question.get("code"), question.get("class") ?? ""], limit.signal);
    if (html === undefined) throw new Error(error);
    return html;
  }

  return (question, signal) => {
    const answered = busy.then(() => answer(question, signal));
    busy = answered.catch(() => {
      worker?.terminate();
      worker = undefined;
    });
    return answered;
  };
}

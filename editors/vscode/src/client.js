// One run of `mro lsp`: its process, and the language client that talks to it.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: delay } = require("node:timers/promises");
const vscode = require("vscode");
const lsp = require("vscode-languageclient/node");

/** How long a program may take to answer the first request, in milliseconds. */
const startLimit = 30_000;

/**
 * @typedef {object} Options
 * @property {string} cwd
 * @property {vscode.LogOutputChannel} log
 * @property {(folder: vscode.Uri | undefined) => object} settings
 */

/**
 * Starts a program as the server, and waits until it is ready.
 * @param {string} program
 * @param {Options} options
 * @returns {Promise<Client | string>} or why the program can't be used, as a phrase such as "was not found"
 */
async function startClient(program, options) {
  let child;
  try {
    child = spawn(program, ["lsp"], { cwd: options.cwd, windowsHide: true });
    await once(child, "spawn");
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    return code === "ENOENT" ? "was not found" : `could not be started (${code})`;
  }
  const client = new Client(child, options);
  const fault = await client.connect();
  if (fault) await client.close();
  return fault ?? client;
}

class Client extends lsp.LanguageClient {
  /** Resolves when the process is gone, to a phrase such as "ended with exit code 2". */
  ended;
  #process;

  /**
   * @param {import("node:child_process").ChildProcess} child
   * @param {Options} options
   */
  constructor(child, { log, settings }) {
    super("mro", "mro", async () => child, {
      documentSelector: ["file", "untitled", "vscode-notebook-cell"].map((scheme) => ({ language: "python", scheme })),
      outputChannel: log,
      initializationOptions: { trusted: vscode.workspace.isTrusted },
      middleware: {
        workspace: {
          configuration: ({ items }) => items.map(({ scopeUri }) => settings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined)),
        },
      },
      // Server decides what follows a failure, and tells the user.
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
        closed: () => ({ action: lsp.CloseAction.DoNotRestart, handled: true }),
      },
    });
    this.#process = child;
    this.ended = once(child, "exit").then(([code, signal]) => (signal ? `was ended by ${signal}` : `ended with exit code ${code}`));
  }

  /** @returns {string} */
  get version() {
    return this.initializeResult?.serverInfo?.version ?? "unknown";
  }

  /** @returns {Promise<string | undefined>} why the server can't be used, if it can't */
  async connect() {
    const failed = Promise.race([this.ended, delay(startLimit, "did not answer", { ref: false })]);
    const fault = await Promise.race([this.start().catch(() => failed), failed]);
    if (fault) return fault;
    if (!this.initializeResult?.capabilities.experimental?.classPage) return `is too old for this extension: its version is ${this.version}`;
    // hierarchies.js provides these, and says why.
    this.getFeature(lsp.CallHierarchyPrepareRequest.method).clear();
    this.getFeature(lsp.TypeHierarchyPrepareRequest.method).clear();
    return undefined;
  }

  /** Asks the server to exit, and ends it if it doesn't. */
  async close() {
    await this.dispose().catch(() => {}); // it never started, or it hangs
    this.#process.kill();
  }

  /**
   * Keeps the library's errors out of the user's way. It would show several notifications for one crash,
   * and log its own stack traces for a program that didn't start.
   * @override
   * @param {string} message
   * @param {unknown} [data]
   */
  error(message, data) {
    if (this.isRunning()) super.error(message, data, false);
    else this.debug(message, data, false);
  }
}

exports.Client = Client;
exports.startClient = startClient;

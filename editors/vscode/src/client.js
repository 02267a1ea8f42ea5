// One run of `mro lsp`: its process, and the language client that talks to it.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: delay } = require("node:timers/promises");
const vscode = require("vscode");
const lsp = require("vscode-languageclient/node");

/** How long a program may take to answer the first request, in milliseconds. mro takes a few. */
const startLimit = 30_000;

/**
 * @typedef {object} Options
 * @property {string} cwd
 * @property {vscode.LogOutputChannel} log
 * @property {(folder: vscode.Uri | undefined) => object} settings
 */

class Client extends lsp.LanguageClient {
  /** Resolves when the process is gone, to a phrase such as "ended with exit code 2". */
  ended;
  #process;

  /**
   * Starts the process. Call connect next.
   * @param {string} program
   * @param {Options} options
   */
  constructor(program, { cwd, log, settings }) {
    const child = spawn(program, ["lsp"], { cwd, windowsHide: true });
    super("mro", "mro", async () => child, {
      documentSelector: [
        { language: "python", scheme: "file" },
        { language: "python", scheme: "untitled" },
        { language: "python", scheme: "vscode-notebook-cell" },
      ],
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
    this.ended = once(child, "exit").then(
      ([code, signal]) => (signal ? `was ended by ${signal}` : `ended with exit code ${code}`),
      (error) => (error.code === "ENOENT" ? "was not found" : `could not be started (${error.code})`),
    );
  }

  /** @returns {string} */
  get version() {
    return this.initializeResult?.serverInfo?.version ?? "of unknown version";
  }

  /**
   * Waits until the server is ready.
   * @returns {Promise<string | undefined>} why it can't be used, as a phrase such as "was not found"
   */
  async connect() {
    const silent = delay(startLimit, "did not answer", { ref: false });
    const started = this.start().catch(() => new Promise(() => {})); // the other two give a better reason
    const fault = await Promise.race([started, this.ended, silent]);
    if (typeof fault === "string") return fault;
    if (!this.initializeResult?.capabilities.experimental?.classPage) return `is too old for this extension (version ${this.version})`;
    // hierarchies.js provides these, and says why.
    this.getFeature(lsp.CallHierarchyPrepareRequest.method).clear();
    this.getFeature(lsp.TypeHierarchyPrepareRequest.method).clear();
    return undefined;
  }

  /** Asks the server to exit, and ends it if it doesn't. */
  async close() {
    await this.dispose().catch(() => {}); // it never started, or it hangs; the log has the details
    this.#process.kill();
  }

  /**
   * Sends the library's errors to the log alone. It would show several notifications for one crash.
   * @override
   * @param {string} message
   * @param {unknown} [data]
   */
  error(message, data) {
    super.error(message, data, false);
  }
}

exports.Client = Client;

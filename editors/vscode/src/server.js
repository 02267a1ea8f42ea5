// Keeps the right `mro lsp` running: one for the window, which serves all its folders.

const vscode = require("vscode");
const lsp = require("vscode-languageclient/node");
const { startClient } = require("./client");
const { findPrograms, serverSettings } = require("./settings");

/** @typedef {import("./client").Client} Client */
/** @typedef {import("./settings").Program} Program */

// A server that crashes this often within this many milliseconds is not started again.
const crashLimit = 3;
const crashPeriod = 3 * 60_000;

class Server {
  /** @type {Client | undefined} */
  #client;
  /** The programs that the last start chose from, as JSON. */
  #choices = "";
  /** @type {number[]} the times of recent crashes */
  #crashes = [];
  /** Starts and stops happen one at a time. */
  #queue = Promise.resolve();
  #status = vscode.languages.createLanguageStatusItem("mro", { language: "python" });
  #extensionPath;
  #python;
  #log;

  /**
   * @param {string} extensionPath
   * @param {import("./python").PythonExtension} python
   * @param {vscode.LogOutputChannel} log
   */
  constructor(extensionPath, python, log) {
    this.#extensionPath = extensionPath;
    this.#python = python;
    this.#log = log;
    this.#status.name = "mro";
    this.#status.command = { command: "mro.showLog", title: "Show Log" };
  }

  /** @returns {Promise<Client | undefined>} the client, once any start is over; nothing if no server runs */
  async client() {
    await this.#queue;
    return this.#client;
  }

  /** @returns {Promise<Client | undefined>} the same, for a command: the user is told if no server runs */
  async clientForCommand() {
    const client = await this.client();
    if (!client) this.#fail("mro is not running.");
    return client;
  }

  /** Follows a change of settings or interpreter. The server is started anew only if another program may be the right one. */
  update() {
    return this.#enqueue(async () => {
      await this.#python.ready();
      const programs = findPrograms(this.#extensionPath, this.#python);
      if (JSON.stringify(programs) !== this.#choices) await this.#start(programs);
      else await this.#client?.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: null });
    });
  }

  restart() {
    this.#enqueue(async () => {
      this.#choices = "";
    });
    return this.update();
  }

  dispose() {
    return this.#enqueue(() => this.#stop()).then(() => this.#status.dispose());
  }

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    this.#queue = this.#queue.then(step).catch((error) => this.#fail(`mro failed: ${error}`));
    return this.#queue;
  }

  /**
   * Starts the first program that works.
   * @param {Program[]} programs
   */
  async #start(programs) {
    await this.#stop();
    this.#choices = JSON.stringify(programs);
    const faults = [];
    for (const program of programs) {
      this.#log.info(`Starting ${program.path} (${program.origin})`);
      const started = await startClient(program.path, {
        cwd: this.#extensionPath, // never the workspace: Windows looks for programs in the working folder
        log: this.#log,
        settings: (folder) => serverSettings(folder, this.#python),
      });
      if (typeof started !== "string") return this.#use(started, program, faults);
      faults.push(`${program.path} (${program.origin}) ${started}.`);
    }
    this.#fail(`mro could not start. ${faults.join(" ")} Reinstall the extension for this platform, or set mro.path.`);
  }

  /**
   * @param {Client} client
   * @param {Program} program that it runs
   * @param {string[]} faults of the programs that were tried before
   */
  #use(client, program, faults) {
    this.#client = client;
    this.#showStatus(`mro ${client.version}`, program.origin, vscode.LanguageStatusSeverity.Information);
    if (faults.length > 0) this.#warn(`${faults.join(" ")} Using mro ${client.version} (${program.origin}) instead.`);
    client.ended.then((how) => client === this.#client && this.#crashed(how));
  }

  async #stop() {
    const client = this.#client;
    this.#client = undefined;
    await client?.close();
  }

  /** @param {string} how the process ended */
  #crashed(how) {
    this.#enqueue(() => this.#stop());
    const now = Date.now();
    this.#crashes = [...this.#crashes.filter((time) => now - time < crashPeriod), now];
    if (this.#crashes.length < crashLimit) {
      this.#warn(`mro crashed: it ${how}. Starting it again.`);
      this.restart();
    } else {
      this.#crashes = [];
      this.#fail(`mro crashed ${crashLimit} times in a few minutes, and was not started again. It ${how}.`);
    }
  }

  /** @param {string} message */
  async #warn(message) {
    this.#log.warn(message);
    if (await vscode.window.showWarningMessage(message, "Show Log")) this.#log.show();
  }

  /** @param {string} message */
  #fail(message) {
    this.#log.error(message);
    this.#showStatus("mro", "not running", vscode.LanguageStatusSeverity.Error);
    vscode.window.showErrorMessage(message, "Restart", "Show Log").then((choice) => {
      if (choice === "Restart") this.restart();
      if (choice === "Show Log") this.#log.show();
    });
  }

  /**
   * @param {string} text
   * @param {string} detail
   * @param {vscode.LanguageStatusSeverity} severity
   */
  #showStatus(text, detail, severity) {
    Object.assign(this.#status, { text, detail, severity });
  }
}

exports.Server = Server;

// Which interpreter the user has selected in Microsoft's Python extension. That extension is optional.

const vscode = require("vscode");
const { setTimeout: delay } = require("node:timers/promises");

/** @typedef {import("@vscode/python-extension").PythonExtension} Api */

/** How long the server's start waits for the Python extension, in milliseconds. Its choice is still taken if it comes later. */
const activationWait = 5000;

class PythonExtension {
  /** @type {Api["environments"] | undefined} */
  #environments;
  /** @type {Promise<unknown> | undefined} */
  #activation;
  /** @type {vscode.Disposable[]} */
  #listeners;
  #log;
  #changed;

  /**
   * @param {vscode.LogOutputChannel} log
   * @param {() => void} changed is called when the selection may have changed
   */
  constructor(log, changed) {
    this.#log = log;
    this.#changed = changed;
    this.#listeners = [vscode.extensions.onDidChange(() => this.ready())]; // it may be installed or enabled later
  }

  /** Activates the Python extension, if there is one, and waits for that briefly. */
  async ready() {
    const extension = vscode.extensions.getExtension("ms-python.python");
    if (extension) await (this.#activation ??= Promise.race([this.#connect(extension), delay(activationWait)]));
  }

  /** @param {vscode.Extension<Api>} extension */
  async #connect(extension) {
    try {
      const { environments } = await extension.activate();
      this.#listeners.push(environments.onDidChangeActiveEnvironmentPath(this.#changed));
      this.#environments = environments;
      this.#changed();
    } catch (error) {
      this.#log.warn(`The Python extension did not start, so mro looks for the environment itself: ${error}`);
    }
  }

  /**
   * Returns the path of the interpreter or the environment that is selected for a folder.
   * @param {vscode.Uri | undefined} folder
   * @returns {string | undefined}
   */
  selected(folder) {
    const selection = this.#environments?.getActiveEnvironmentPath(folder);
    return selection?.id === "DEFAULT_PYTHON" ? undefined : selection?.path; // that id means that nothing is selected
  }

  dispose() {
    for (const listener of this.#listeners) listener.dispose();
  }
}

exports.PythonExtension = PythonExtension;

// What the settings and the selected interpreter come to: which program runs, and what it is told about each folder.

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");

/** @typedef {import("./python").PythonExtension} PythonExtension */

/**
 * An `mro` that could run, and a few words on where it comes from.
 * @typedef {{path: string, origin: string}} Program
 */

const programName = process.platform === "win32" ? "mro.exe" : "mro";

/**
 * Returns the settings that the server takes for a folder, or for the files outside every folder.
 * @param {vscode.Uri | undefined} folder
 * @param {PythonExtension} python
 */
function serverSettings(folder, python) {
  return {
    python: pathSetting("python", folder),
    defaultPython: python.selected(folder),
    pythonVersion: setting("pythonVersion", folder),
    platform: setting("platform", folder),
  };
}

/**
 * Lists the programs to try, best first.
 * @param {string} extensionPath
 * @param {PythonExtension} python
 * @returns {Program[]}
 */
function findPrograms(extensionPath, python) {
  const bundled = { path: path.join(extensionPath, "bin", programName), origin: "bundled" };
  // Even the user's own settings may lead into the workspace, by a relative path or a link.
  if (!vscode.workspace.isTrusted) return [bundled];

  const folders = vscode.workspace.workspaceFolders?.map((folder) => folder.uri) ?? [undefined];
  const found = [];
  for (const folder of folders) {
    const named = pathSetting("path", folder);
    if (named) found.push({ path: named, origin: "from the setting mro.path" });
  }
  for (const folder of folders) {
    const environment = pathSetting("python", folder) ?? python.selected(folder);
    const installed = environment && programIn(environment);
    if (installed) found.push({ path: installed, origin: "from the Python environment" });
  }
  return [...found, bundled].filter((program, i, all) => all.findIndex((other) => other.path === program.path) === i);
}

/**
 * Finds the mro that is installed in an environment.
 * @param {string} environment its folder or its interpreter
 * @returns {string | undefined}
 */
function programIn(environment) {
  if (!path.isAbsolute(environment)) return undefined;
  const scripts = process.platform === "win32" ? "Scripts" : "bin";
  const places = [path.join(environment, scripts)];
  if (isFile(environment)) {
    // The interpreter is among the scripts, except in conda's and the system's layout on Windows.
    places.push(path.dirname(environment), path.join(path.dirname(environment), scripts));
  }
  return places.map((place) => path.join(place, programName)).find(isFile);
}

/**
 * @param {string} name
 * @returns {boolean}
 */
function isFile(name) {
  return fs.existsSync(name) && fs.statSync(name).isFile();
}

/**
 * @param {string} key
 * @param {vscode.Uri | undefined} folder
 * @returns {string | undefined} nothing if it is empty or no string
 */
function setting(key, folder) {
  const value = vscode.workspace.getConfiguration("mro", folder).get(key);
  return typeof value === "string" && value !== "" ? value : undefined;
}

/**
 * Reads a path, which may start with `~`, with `${workspaceFolder}` or at the folder. A bare name is left as it is, for PATH.
 * @param {string} key
 * @param {vscode.Uri | undefined} folder
 * @returns {string | undefined}
 */
function pathSetting(key, folder) {
  const value = setting(key, folder);
  if (!value) return undefined;
  const start = folder?.fsPath ?? os.homedir();
  const expanded = value.replace(/^~(?=[\\/])/, () => os.homedir()).replace(/^\$\{workspaceFolder\}/, () => start);
  const absolute = path.resolve(start, expanded);
  const isBare = path.basename(expanded) === expanded;
  return isBare && (key === "path" || !fs.existsSync(absolute)) ? expanded : absolute;
}

exports.findPrograms = findPrograms;
exports.serverSettings = serverSettings;

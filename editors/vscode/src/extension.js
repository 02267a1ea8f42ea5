// The entry point. It connects VS Code's events and commands to `mro lsp`, which does all the analysis.

const vscode = require("vscode");
const { registerHierarchies } = require("./hierarchies");
const { PagePanel } = require("./page");
const { PythonExtension } = require("./python");
const { Server } = require("./server");

/** @type {Server | undefined} */
let running;

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const log = vscode.window.createOutputChannel("mro", { log: true });
  const python = new PythonExtension(log, () => server.update());
  const server = new Server(context.extensionPath, python, log);
  const page = new PagePanel(server);
  running = server;
  context.subscriptions.push(
    log,
    python,
    page,
    ...registerHierarchies(server),
    vscode.commands.registerCommand("mro.showClass", () => page.showClass()),
    vscode.commands.registerCommand("mro.back", () => page.back()),
    vscode.commands.registerCommand("mro.restart", () => server.restart()),
    vscode.commands.registerCommand("mro.showLog", () => log.show()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => server.update()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("mro") && server.update()),
  );
  server.update();
}

/** @returns {Promise<void> | undefined} */
function deactivate() {
  return running?.dispose();
}

exports.activate = activate;
exports.deactivate = deactivate;

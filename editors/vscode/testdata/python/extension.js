// Stands in for the Python extension and its type checker. Each folder has two environments, .old and .new.

const vscode = require("vscode");

/** @typedef {import("@vscode/python-extension").PythonExtension["environments"]} Environments */

/** @returns {{environments: Pick<Environments, "getActiveEnvironmentPath" | "onDidChangeActiveEnvironmentPath">}} */
function activate() {
  /** @type {Set<string>} the names of the folders that have selected .new */
  const upgraded = new Set();
  /** @type {vscode.EventEmitter<import("@vscode/python-extension").ActiveEnvironmentPathChangeEvent>} */
  const changes = new vscode.EventEmitter();

  /** @type {Environments["getActiveEnvironmentPath"]} */
  function getActiveEnvironmentPath(resource) {
    const folder = resource instanceof vscode.Uri ? vscode.workspace.getWorkspaceFolder(resource) : resource;
    if (!folder) return { id: "DEFAULT_PYTHON", path: "python" };
    const path = vscode.Uri.joinPath(folder.uri, upgraded.has(folder.name) ? ".new" : ".old", "bin/python").fsPath;
    return { id: path, path };
  }

  vscode.commands.registerTextEditorCommand("python.toggle", ({ document }) => {
    const resource = vscode.workspace.getWorkspaceFolder(document.uri);
    if (resource && !upgraded.delete(resource.name)) upgraded.add(resource.name);
    changes.fire({ ...getActiveEnvironmentPath(resource), resource });
  });
  vscode.languages.registerCallHierarchyProvider("python", {
    prepareCallHierarchy: ({ uri }, position) => {
      const range = new vscode.Range(position, position);
      return new vscode.CallHierarchyItem(vscode.SymbolKind.Function, "the type checker's", "", uri, range, range);
    },
    provideCallHierarchyIncomingCalls: () => [],
    provideCallHierarchyOutgoingCalls: () => [],
  });
  return { environments: { getActiveEnvironmentPath, onDidChangeActiveEnvironmentPath: changes.event } };
}

exports.activate = activate;

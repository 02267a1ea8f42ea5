// The call and type hierarchies.
//
// VS Code asks only one provider for a hierarchy: the one that was registered last. A type checker's covers plain functions
// too, so it should win. Ours are therefore registered once, at activation, and not at each start of the server as the
// language client would do. Commands of our own reach them whichever has won.

const vscode = require("vscode");
const lsp = require("vscode-languageclient/node");

/** @typedef {import("./client").Client} Client */
/** @typedef {import("./server").Server} Server */
/** @typedef {vscode.CallHierarchyItem | vscode.TypeHierarchyItem} Item */

/**
 * Wraps the server's requests in VS Code's types.
 * @param {Client} client
 */
function requests(client) {
  const { code2ProtocolConverter: toLsp, protocol2CodeConverter: fromLsp } = client;
  return {
    /** @param {vscode.TextDocument} document @param {vscode.Position} position */
    async methodAt(document, position) {
      const params = toLsp.asTextDocumentPositionParams(document, position);
      return fromLsp.asCallHierarchyItems(await client.sendRequest(lsp.CallHierarchyPrepareRequest.type, params));
    },
    /** @param {vscode.TextDocument} document @param {vscode.Position} position */
    async classAt(document, position) {
      const params = toLsp.asTextDocumentPositionParams(document, position);
      return fromLsp.asTypeHierarchyItems(await client.sendRequest(lsp.TypeHierarchyPrepareRequest.type, params));
    },
    /** @param {Item} item */
    async calls(item) {
      const params = { item: toLsp.asCallHierarchyItem(item) };
      return fromLsp.asCallHierarchyOutgoingCalls(await client.sendRequest(lsp.CallHierarchyOutgoingCallsRequest.type, params));
    },
    /** @param {Item} item */
    async callers(item) {
      const params = { item: toLsp.asCallHierarchyItem(item) };
      return fromLsp.asCallHierarchyIncomingCalls(await client.sendRequest(lsp.CallHierarchyIncomingCallsRequest.type, params));
    },
    /** @param {Item} item */
    async bases(item) {
      const params = { item: toLsp.asTypeHierarchyItem(item) };
      return fromLsp.asTypeHierarchyItems(await client.sendRequest(lsp.TypeHierarchySupertypesRequest.type, params));
    },
    /** @param {Item} item */
    async subclasses(item) {
      const params = { item: toLsp.asTypeHierarchyItem(item) };
      return fromLsp.asTypeHierarchyItems(await client.sendRequest(lsp.TypeHierarchySubtypesRequest.type, params));
    },
  };
}

/** @typedef {ReturnType<typeof requests>} Requests */

/**
 * One direction of a hierarchy.
 * @typedef {object} Tree
 * @property {string} title
 * @property {"methodAt" | "classAt"} root
 * @property {(ask: Requests, item: Item) => Promise<Item[] | undefined>} children
 */

/** @type {Record<string, Tree>} by command */
const trees = {
  "mro.showCalls": { title: "Calls", root: "methodAt", children: async (ask, item) => (await ask.calls(item))?.map((call) => call.to) },
  "mro.showCallers": { title: "Callers", root: "methodAt", children: async (ask, item) => (await ask.callers(item))?.map((call) => call.from) },
  "mro.showBases": { title: "Bases", root: "classAt", children: (ask, item) => ask.bases(item) },
  "mro.showSubclasses": { title: "Subclasses", root: "classAt", children: (ask, item) => ask.subclasses(item) },
};

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
function registerHierarchies(server) {
  return [
    vscode.languages.registerCallHierarchyProvider("python", {
      prepareCallHierarchy: async (document, position) => (await ask(server))?.methodAt(document, position),
      provideCallHierarchyOutgoingCalls: async (item) => (await ask(server))?.calls(item),
      provideCallHierarchyIncomingCalls: async (item) => (await ask(server))?.callers(item),
    }),
    vscode.languages.registerTypeHierarchyProvider("python", {
      prepareTypeHierarchy: async (document, position) => (await ask(server))?.classAt(document, position),
      provideTypeHierarchySupertypes: async (item) => (await ask(server))?.bases(item),
      provideTypeHierarchySubtypes: async (item) => (await ask(server))?.subclasses(item),
    }),
    ...Object.entries(trees).map(([command, tree]) => vscode.commands.registerCommand(command, () => showTree(server, tree))),
  ];
}

/**
 * @param {Server} server
 * @returns {Promise<Requests | undefined>}
 */
async function ask(server) {
  const client = await server.client();
  return client && requests(client);
}

/**
 * Shows a tree from the cursor in the References view, where VS Code shows its own hierarchies.
 * @param {Server} server
 * @param {Tree} tree
 */
async function showTree(server, tree) {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !(await server.clientForCommand())) return;
  const view = await vscode.extensions.getExtension("vscode.references-view")?.activate();
  if (!view) throw new Error("The built-in extension Reference Search View is disabled.");
  view.setInput(treeInput(server, tree, new vscode.Location(editor.document.uri, editor.selection.active)));
}

/**
 * Makes what the References view calls a SymbolTreeInput.
 * @param {Server} server
 * @param {Tree} tree
 * @param {vscode.Location} location
 * @returns {object}
 */
function treeInput(server, tree, location) {
  return {
    contextValue: "mro",
    title: tree.title,
    location,
    with: (/** @type {vscode.Location} */ moved) => treeInput(server, tree, moved),
    async resolve() {
      const document = await vscode.workspace.openTextDocument(location.uri);
      const roots = await (await ask(server))?.[tree.root](document, location.range.start);
      if (!roots?.length) return undefined;
      /** @type {vscode.TreeDataProvider<Item>} */
      const provider = {
        getTreeItem: (item) => treeItem(item, roots.includes(item)),
        getChildren: (item) => (item ? ask(server).then((found) => found && tree.children(found, item)) : roots),
      };
      return { provider };
    },
  };
}

/**
 * @param {Item} item
 * @param {boolean} isRoot
 * @returns {vscode.TreeItem}
 */
function treeItem(item, isRoot) {
  return {
    label: item.name,
    description: item.detail,
    iconPath: new vscode.ThemeIcon(`symbol-${vscode.SymbolKind[item.kind].toLowerCase()}`),
    collapsibleState: isRoot ? vscode.TreeItemCollapsibleState.Expanded : vscode.TreeItemCollapsibleState.Collapsed,
    command: { command: "vscode.open", title: "Open", arguments: [item.uri, { selection: item.selectionRange }] },
  };
}

exports.registerHierarchies = registerHierarchies;

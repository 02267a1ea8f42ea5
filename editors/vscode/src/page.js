// The explorer's pages, in a panel beside the code.
//
// Their text comes from the language server, so a remote window needs no port. Within a page,
// internal/web/assets/webview.js passes clicks on links to this panel.

const { randomUUID } = require("node:crypto");
const { setTimeout: delay } = require("node:timers/promises");
const vscode = require("vscode");

/** @typedef {import("./server").Server} Server */

/**
 * One entry of the panel's history.
 * @typedef {object} Visit
 * @property {string} id tells the page whether it has been here before, and is the nonce of its script
 * @property {string} folder whose pages these are
 * @property {URL} url
 */

/** Pages have relative links, which need some address to start from. */
const top = "mro:/";

/** The milliseconds between two looks for a new version of the page. */
const refreshInterval = 1000;

/** @type {Record<string, string>} by tag */
const mediaTypes = { link: "text/css", script: "text/javascript", img: "image/svg+xml" };

class PagePanel {
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  /** @type {Visit[]} the last is the one shown */
  #history = [];
  /** The visit's id and the HTML of what is on the screen, to tell whether it has changed. */
  #shown = "";
  /** @type {{client: import("./client").Client, params: object} | undefined} who was last asked for a class, and for which */
  #asked;
  /** Where the code is that the panel stands beside. */
  #codeColumn = vscode.ViewColumn.One;
  #server;

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
  }

  /** Shows the page of the class at the cursor. */
  async showClass() {
    const editor = vscode.window.activeTextEditor;
    const client = await this.#server.clientForCommand();
    if (!client) return;
    const params = editor && client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    /** @type {{folder: string, address: string} | null | undefined} */
    const found = params && (await client.sendRequest("mro/classPage", params));
    if (!params || !found) {
      vscode.window.showInformationMessage("Put the cursor on the name of a class, or inside a class.");
      return;
    }
    this.#asked = { client, params };
    this.#codeColumn = vscode.window.tabGroups.activeTabGroup.viewColumn;
    if (!this.#panel) this.#createPanel();
    else if (this.#panel.viewColumn === this.#codeColumn) this.#panel.reveal(vscode.ViewColumn.Beside, true);
    else this.#panel.reveal(undefined, true);
    await this.#go(found.folder, new URL(found.address, top));
  }

  async back() {
    if (this.#history.length > 1) this.#history.pop();
    await this.#refresh();
  }

  dispose() {
    this.#panel?.dispose();
  }

  #createPanel() {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel("mro.page", "mro", place, options);
    panel.webview.onDidReceiveMessage((message) => this.#receive(message));
    panel.onDidDispose(() => {
      this.#panel = undefined;
      this.#history = [];
    });
    this.#panel = panel;
    this.#follow(panel);
  }

  /**
   * Keeps the page up to date until the panel is closed. Edits, files on disk and settings can all change it.
   * It waits for a pause in typing, as the server analyses the whole folder for a new version.
   * @param {vscode.WebviewPanel} panel
   */
  async #follow(panel) {
    /** @type {boolean} */
    let typed;
    const edits = vscode.workspace.onDidChangeTextDocument(({ document }) => (typed ||= document.languageId === "python"));
    while (panel === this.#panel) {
      typed = false;
      await delay(refreshInterval);
      if (!typed && this.#panel?.visible) await this.#refresh().catch(() => {}); // a crash is reported elsewhere
    }
    edits.dispose();
  }

  /** @param {{open?: string, load?: string}} message from the page, with an address relative to it */
  async #receive({ open, load }) {
    const visit = this.#history.at(-1);
    if (!visit) return;
    if (open) await this.#go(visit.folder, new URL(open, visit.url));
    if (load) {
      const file = await this.#read(visit.folder, new URL(load, visit.url));
      await this.#panel?.webview.postMessage({ loaded: load, content: file?.content });
    }
  }

  /**
   * Follows a link. One to a source file opens that in the editor.
   * @param {string} folder
   * @param {URL} url
   */
  async #go(folder, url) {
    const page = await this.#read(folder, url);
    if (!page) {
      vscode.window.showInformationMessage("mro has no such page. The code may have changed.");
    } else if (page.uri) {
      const line = Number(url.hash.match(/^#L([1-9]\d*)/)?.[1] ?? 1) - 1;
      const options = { viewColumn: this.#codeColumn, selection: new vscode.Range(line, 0, line, 0) };
      await vscode.commands.executeCommand("vscode.open", vscode.Uri.parse(page.uri), options);
    } else {
      const visit = { id: randomUUID(), folder, url };
      this.#history.push(visit);
      await this.#show(visit, page.content);
    }
  }

  /** Reads the current page again. If it is gone, as while a class's name is being typed, the old one stays. */
  async #refresh() {
    const visit = this.#history.at(-1);
    const page = visit && (await this.#read(visit.folder, visit.url));
    if (page) await this.#show(visit, page.content);
  }

  /**
   * @param {Visit} visit
   * @param {string} page its HTML
   */
  async #show(visit, page) {
    if (this.#shown === visit.id + page) return;
    const html = await selfContained(page, visit, (url) => this.#read(visit.folder, url));
    if (!this.#panel || visit !== this.#history.at(-1)) return;
    this.#panel.title = page.match(/<title>([^<·&]*)/)?.[1].trim() || "mro";
    this.#panel.webview.html = html;
    this.#shown = visit.id + page;
    await vscode.commands.executeCommand("setContext", "mro.canGoBack", this.#history.length > 1);
  }

  /**
   * @param {string} folder
   * @param {URL} url
   * @returns {Promise<{content: string, uri?: string} | null | undefined>} with a uri if it is a source file's page
   */
  async #read(folder, url) {
    if (!url.href.startsWith(top)) return undefined;
    const client = await this.#server.client();
    if (client && this.#asked && client !== this.#asked.client) {
      await client.sendRequest("mro/classPage", this.#asked.params); // a new server has no pages until it is asked for a class
      this.#asked.client = client;
    }
    return client?.sendRequest("mro/page", { folder, address: url.pathname.slice(1) });
  }
}

/**
 * Puts a page's styles, script and images into it, and forbids it to load anything else.
 * @param {string} page
 * @param {Visit} visit
 * @param {(url: URL) => Promise<{content: string} | null | undefined>} read
 * @returns {Promise<string>}
 */
async function selfContained(page, { id, url }, read) {
  // Only the templates can have written these: in the user's text, "<" is escaped.
  const assets = /<(link|script|img)\b([^>]*?) (href|src)="([^"]+)"/g;
  /** @type {Map<string, string>} */
  const contents = new Map();
  for (const [, , , , address] of page.matchAll(assets)) {
    if (!contents.has(address)) contents.set(address, (await read(new URL(address, url)))?.content ?? "");
  }
  const policy = `default-src 'none'; img-src data:; style-src data: 'unsafe-inline'; script-src 'nonce-${id}'; base-uri 'none'`;
  const head = `<head data-visit="${id}" data-address="${encodeURIComponent(url.search + url.hash)}">
<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  return page
    .replace(assets, (_, tag, before, attribute, address) => {
      const data = `data:${mediaTypes[tag]};charset=utf-8;base64,${Buffer.from(contents.get(address) ?? "").toString("base64")}`;
      return `<${tag}${before} nonce="${id}" ${attribute}="${data}"`;
    })
    .replace("<head>", () => head);
}

exports.PagePanel = PagePanel;

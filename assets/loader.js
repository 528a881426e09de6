// Starts Python behind the loading screen, and unpacks bundles for fracas_web.bundles.
(() => {
  "use strict";

  const WORKER_WAIT_MS = 5000;
  const SLOW_MS = 30000;
  const DOWNLOAD_SHARE = 0.75;
  const FIRST = ["stdlib", "app"];
  const ADVICE = {
    browser:
      "This browser cannot run Fracas. Update it, or use a current Chrome, Edge, Firefox or Safari.",
    download: "Fracas could not be downloaded. Check your connection, then try again.",
    start:
      "Fracas could not start. Try again. If that fails too, close other tabs or update your " +
      "browser, and report the message below.",
    slow: "This is taking longer than it should. Keep waiting, or check your connection and try again.",
  };

  const root = document.documentElement;
  const element = (id) => document.getElementById(id);
  const layout = JSON.parse(element("site-layout").textContent);
  const base = new URL(".", document.currentScript.src);
  const address = (name) => new URL(name, base).href;
  const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

  try {
    const theme = localStorage.getItem("fracas:theme");
    if (theme) root.dataset.theme = theme;
  } catch {
    // Storage is blocked, so there is no theme to remember.
  }

  // The loading screen

  let failed = false;
  let slowTimer;

  class DownloadError extends Error {}

  async function advise(kind, cause = "") {
    await parsed;
    element("loading-advice").textContent = ADVICE[kind];
    element("loading-cause").textContent = cause;
    element("loading-retry").onclick = () => location.reload();
    element("loading-failure").hidden = false;
  }

  function fail(error, kind = error instanceof DownloadError ? "download" : "start") {
    if (failed || "ready" in root.dataset) return;
    failed = true;
    clearTimeout(slowTimer);
    root.dataset.failed = "";
    advise(kind, error?.message ?? error);
  }

  async function progress(fraction, step) {
    await parsed;
    if (failed) return;
    element("loading-bar").value = fraction;
    if (element("loading-step").textContent !== step) element("loading-step").textContent = step;
    element("loading-failure").hidden = true;
    clearTimeout(slowTimer);
    slowTimer = setTimeout(advise, SLOW_MS, "slow");
  }

  // Downloads

  async function read(name, consume) {
    try {
      const response = await fetch(address(name));
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return await consume(response);
    } catch (error) {
      throw new DownloadError(`${name}: ${error.message}`);
    }
  }

  // Brings what a start needs into the cache, counting the bytes.
  async function download() {
    const files = Object.entries(layout.toStart);
    const total = files.reduce((sum, [, size]) => sum + size, 0);
    let received = 0;
    const write = (chunk) => {
      received = Math.min(total, received + chunk.length);
      progress((DOWNLOAD_SHARE * received) / total, "Downloading, for the first visit only…");
    };
    await Promise.all(
      files.map(([name]) => read(name, ({ body }) => body.pipeTo(new WritableStream({ write })))),
    );
  }

  function runScript(name) {
    return new Promise((onload, reject) => {
      const onerror = () => reject(new DownloadError(name));
      const script = Object.assign(document.createElement("script"), { onload, onerror });
      script.src = address(name);
      document.head.append(script);
    });
  }

  // Bundles

  const fetched = new Map();
  const installed = new Set();

  async function decompressed(response) {
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (response.headers.get("Content-Type") === "application/x-tar") return bytes; // see sw.js
    if (!window.fzstd) await runScript(layout.fzstd);
    return fzstd.decompress(bytes);
  }

  function bundle(name) {
    if (!fetched.has(name)) {
      const archive = read(layout.bundles[name], decompressed);
      archive.catch(() => fetched.delete(name));
      fetched.set(name, archive);
    }
    return fetched.get(name);
  }

  async function install(...names) {
    const archives = await Promise.all(names.map(bundle));
    const { FS } = await window.fracasLoader.python;
    names.forEach((name, index) => {
      if (!installed.has(name)) fracasUntar(FS, archives[index]);
      installed.add(name);
    });
  }

  // The service worker

  // On a first visit, waits for it to take over, so that it keeps what the page downloads.
  async function enlistWorker() {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    const keep = async () => {
      (await workers.ready).active.postMessage({ pageVersion: root.dataset.version });
    };
    workers.onmessage = ({ data }) => root.toggleAttribute("data-offline", data.offline);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      keep();
      addEventListener("online", keep);
      workers.addEventListener("controllerchange", keep);
    }).observe(root, { attributeFilter: ["data-ready"] });

    if (workers.controller) return;
    await new Promise((proceed) => {
      workers.addEventListener("controllerchange", proceed);
      setTimeout(proceed, WORKER_WAIT_MS);
      // A forced reload bypasses an active worker, and some private windows refuse one.
      workers.register("sw.js").then((found) => (!found || found.active) && proceed(), proceed);
    });
  }

  // Starting

  function startPython() {
    const archives = Promise.all(FIRST.map(bundle));
    return fracasPython(address(`${layout.pyodide}/`), () => {
      for (const name of ["libraries", "kernel"]) bundle(name); // nearly every visit needs them
      return archives;
    });
  }

  // A worker with a Python of its own. `heard` is given each answer, or null and a failure.
  function hire(heard, ...names) {
    const worker = new Worker(address(layout.worker), { type: "module" });
    const failed = (error) => heard(null, error.message ?? "a worker could not be started");
    worker.onmessage = ({ data }) => heard(...data);
    worker.onerror = failed;
    Promise.all([...FIRST, ...names].map(bundle)).then((archives) => {
      worker.postMessage({ indexURL: address(`${layout.pyodide}/`), archives });
    }, failed);
    return worker;
  }

  // PyScript waits for databases of its own, in which we keep nothing. Where storage is blocked or
  // broken it would never start, so it is given empty ones that need no storage.
  function spareDatabases() {
    const request = (result) => {
      const target = { result };
      queueMicrotask(() => target.onsuccess({ target }));
      return target;
    };
    const table = { getAllKeys: () => request([]), clear: () => request() };
    const empty = { close() {}, transaction: () => ({ objectStore: () => table }) };
    let factory;
    try {
      factory = indexedDB;
    } catch {
      // It is blocked.
    }
    if (!factory) Object.defineProperty(window, "indexedDB", { value: (factory = {}) });
    const open = factory.open?.bind(factory);
    factory.open = (name, ...rest) =>
      name.startsWith("IDBMap/") ? request(empty) : open(name, ...rest);
  }

  // PyScript also opens a channel to its own workers, of which we have none. Firefox refuses a
  // channel where storage is blocked.
  function spareChannel() {
    try {
      new BroadcastChannel("fracas").close();
    } catch {
      window.BroadcastChannel = class extends EventTarget {};
    }
  }

  async function startPyScript() {
    spareDatabases();
    spareChannel();
    await parsed;
    const { hooks } = await import(address(`${layout.pyscript}/core.js`));
    // PyScript hands an exception in the page's Python to stderr, and goes no further.
    hooks.main.onReady.add(({ io }) => {
      const { stderr } = io;
      io.stderr = (problem) => {
        if (problem instanceof Error) fail(problem);
        stderr(problem);
      };
    });
  }

  async function start() {
    if (!window.WebAssembly) {
      return fail(new Error("WebAssembly is missing or turned off"), "browser");
    }
    await enlistWorker();
    // The worker keeps the page last of all, so with that the whole site is at hand.
    const page = address("../index.html");
    const kept = navigator.serviceWorker?.controller && (await caches.match(page).catch(() => {}));
    if (!kept) await download();
    progress(DOWNLOAD_SHARE, "Starting…");
    const python = Promise.all([startPython(), runScript(layout.idiomorph)]).then(([it]) => it);
    window.fracasLoader = { python, install, hire };
    await Promise.all([python, startPyScript()]);
    progress(0.95, "Setting the table…");
  }

  addEventListener("unhandledrejection", ({ reason }) => fail(reason));
  start().catch(fail);
})();

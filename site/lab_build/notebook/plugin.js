// Our extension of JupyterLite. It is loaded as any other is, by a container of two functions:
// `init`, which is awaited before JupyterLite reads its settings, and `get`, which gives the plugin.
"use strict";
(() => {
  const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
  const WORKER_MANAGER = "@jupyterlite/application-extension:service-worker-manager";
  const warnings = [];
  let revisions = {};

  async function init() {
    // A host may let the browser keep files for days, which would hide a correction.
    const plainFetch = fetch;
    globalThis.fetch = (request, options) => plainFetch(request, { cache: "no-cache", ...options });

    const script = document.getElementById("jupyter-config-data");
    const config = JSON.parse(script.textContent);
    const [course, hasWorker, hasStorage] = await Promise.all([
      fetch(`${config.baseUrl}course.json`).then((response) => response.json()),
      startServiceWorker(config.baseUrl).catch(() => false),
      canStore().catch(() => false),
    ]);
    revisions = course.revisions;
    Object.assign(config, course.config);
    config.litePluginSettings[KERNEL].loadPyodideOptions = course.loadPyodideOptions;
    if (!hasWorker) {
      config.disabledExtensions = [WORKER_MANAGER];
      if (!crossOriginIsolated) {
        warnings.push(
          "In this window Python can read the course's data, but not files that you upload. " +
            "For those, use an ordinary, non-private tab.",
        );
      }
    }
    if (!hasStorage) {
      config.enableMemoryStorage = true;
      for (const kind of ["contents", "settings", "workspaces"]) {
        config[`${kind}StorageDrivers`] = ["memoryStorageDriver"];
      }
      warnings.push("This browser is not saving your work. Keep it with File > Download.");
    }
    script.textContent = JSON.stringify(config);
  }

  // Python reaches Jupyter's files through JupyterLite's service worker. Left to itself, JupyterLite
  // takes the lessons' worker for its own, and unregisters every worker on the origin.
  async function startServiceWorker(baseUrl) {
    const workers = navigator.serviceWorker;
    workers.getRegistrations = () => Promise.resolve([]);
    const url = new URL(`${baseUrl}service-worker.js?enableCache=false`, location.href).href;
    const inControl = () => workers.controller?.scriptURL === url;
    if (inControl()) return true;
    localStorage.length; // throws where JupyterLite's own use of it would
    const { active } = await workers.register(url);
    if (active?.state === "activated" && !inControl() && !history.state?.reloaded) {
      // A hard reload bypasses the worker, and only an ordinary one brings it back.
      history.replaceState({ reloaded: true }, "");
      location.reload();
    }
    return new Promise((resolve) => {
      workers.addEventListener("controllerchange", () => inControl() && resolve(true));
      setTimeout(() => resolve(inControl()), inControl() ? 0 : 10_000);
    });
  }

  function canStore() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open("regression-lab/probe");
      request.onerror = reject;
      request.onsuccess = () => {
        request.result.close();
        resolve(true);
      };
    });
  }

  async function activate(app) {
    const notify = (message, ...actions) =>
      app.restored.then(() =>
        app.commands.execute("apputils:notify", {
          message,
          type: "warning",
          options: { autoClose: false, actions },
        })
      );
    warnings.forEach((message) => notify(message));
    await Promise.all(Object.keys(revisions).map((path) => bringUpToDate(app, path, notify)));
  }

  // A saved copy hides the site's. It is dropped if it was only run, and kept if it was edited.
  async function bringUpToDate(app, path, notify) {
    const { contents } = app.serviceManager;
    const { last_modified } = await contents.get(path, { content: false });
    if (last_modified.startsWith("1980")) return; // never saved
    const { content } = await contents.get(path, { content: true, format: "json" });
    const begunOn = content.metadata.lab_revision;
    if (begunOn === revisions[path]) return;
    if (begunOn === await revisionOf(content)) return contents.delete(path);
    notify(`Your instructor has changed ${path} since you began it. Your copy is untouched.`, {
      label: "Keep mine and open the new one",
      callback: async () => {
        await contents.rename(path, await freeName(contents, path));
        await app.commands.execute("docmanager:open", { path });
      },
    });
  }

  async function revisionOf(notebook) {
    if (!crypto.subtle) return null; // on plain HTTP, every copy counts as edited
    const text = notebook.cells.map((cell) => [cell.source].flat().join("")).join("\0");
    const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  async function freeName(contents, path) {
    const taken = (await contents.get("", { content: true })).content.map((file) => file.path);
    for (let number = 1;; number++) {
      const name = path.replace(/\.ipynb$/, ` (my copy ${number}).ipynb`);
      if (!taken.includes(name)) return name;
    }
  }

  const plugin = { id: "regression-lab:plugin", autoStart: true, activate };
  globalThis._JUPYTERLAB["regression-lab"] = { init, get: () => () => plugin };
})();

// A widget's root element and its connection to the kernel.

const WAITING_NOTICE_DELAY_MS = 1500;

function connectKernel(model, container, className) {
  const root = addElement(container, "div", { className: `sf ${className}`, tabIndex: -1 });
  // JupyterLab handles key presses as notebook commands unless the focused element itself has this attribute.
  root.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
  const notice = addElement(root, "div", { className: "sf-notice", role: "alert" });
  const clientId = Math.random().toString(36).slice(2);
  const pendingRequests = new Map();
  const cleanups = [];
  let requestCount = 0;
  let waitingTimer = null;

  const connection = { root, clientId, isConnected: true, onDisconnect: () => {}, request, watch, dispose };

  function subscribe(eventName, listener) {
    model.on(eventName, listener);
    cleanups.push(() => model.off(eventName, listener));
  }

  // Calls `listener` now, and whenever one of the traits changes.
  function watch(traitNames, listener) {
    for (const name of traitNames) subscribe(`change:${name}`, listener);
    listener();
  }

  function updateNotice() {
    if (!connection.isConnected) return;
    if (pendingRequests.size) {
      waitingTimer ??= setTimeout(() => (notice.textContent = "Waiting for the kernel…"), WAITING_NOTICE_DELAY_MS);
    } else {
      clearTimeout(waitingTimer);
      waitingTimer = null;
      notice.textContent = "";
    }
  }

  function disconnect() {
    connection.isConnected = false;
    clearTimeout(waitingTimer);
    notice.textContent = "The kernel has stopped or restarted. Run the cell again to continue.";
    root.classList.add("sf-disconnected");
    for (const control of root.querySelectorAll("button, input, select")) {
      control.disabled ||= !control.closest(".sf-offline");
    }
    connection.onDisconnect();
  }

  // Calls a handler of the Python widget. Unlike trait updates, requests are never merged or reordered.
  // After a disconnection the promise stays pending.
  function request(method, parameters = {}) {
    return new Promise((resolve, reject) => {
      if (!connection.isConnected) return;
      const id = `${clientId}-${requestCount++}`;
      pendingRequests.set(id, { resolve, reject });
      updateNotice();
      try {
        model.send({ id, method, parameters });
      } catch {
        disconnect();
      }
    });
  }

  subscribe("msg:custom", ({ id, result, error }) => {
    const pendingRequest = pendingRequests.get(id);
    if (!pendingRequest) return; // the response to another view of this widget
    pendingRequests.delete(id);
    updateNotice();
    if (error) pendingRequest.reject(new Error(error));
    else pendingRequest.resolve(result);
  });

  // ipywidgets reports a requested restart and a closed widget. Only JupyterLab's kernel object reports a crash or a shutdown.
  const checkComm = () => container.closest(".jupyter-widgets-disconnected") && disconnect();
  subscribe("comm_live_update", () => queueMicrotask(checkComm));
  queueMicrotask(checkComm);
  const kernel = model.widget_manager?.kernel;
  const checkStatus = (_, status) => ["restarting", "autorestarting", "dead"].includes(status) && disconnect();
  kernel?.statusChanged?.connect(checkStatus);
  kernel?.disposed?.connect(disconnect);

  function dispose() {
    clearTimeout(waitingTimer);
    for (const cleanup of cleanups) cleanup();
    kernel?.statusChanged?.disconnect(checkStatus);
    kernel?.disposed?.disconnect(disconnect);
  }
  return connection;
}

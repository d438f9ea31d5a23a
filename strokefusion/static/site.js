// The exported page: the sketch pad, with the model running in a worker.

const SITE_TEXT = {
  label: "Let's draw",
  auto: "anything!",
  complete: "Finish it!",
  save: "Save",
  guesses: "I see…",
  blank: "Draw here, or pick a picture.",
  drawing: "Keep going!",
  finished: "That looks finished to me!",
};

async function startSite() {
  const root = document.querySelector("main");
  const loadingText = root.querySelector(".sf-loading");
  let callWorker;
  let config;
  try {
    const worker = new Worker("site_worker.js", { type: "module" });
    callWorker = (...message) =>
      new Promise((resolve, reject) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
        worker.onerror = () => reject(new Error("site_worker.js failed"));
        worker.postMessage(message, [port2]);
      });
    config = await callWorker("getConfig");
  } catch (error) {
    const hint = 'Browsers do not run it from a file. In its directory, run "python -m http.server" and open the address that it prints.';
    loadingText.textContent = `The model did not load. ${location.protocol === "file:" ? hint : error.message}`;
    return;
  }
  loadingText.remove();

  const iconRow = addElement(root, "div", { className: "sf-row sf-icons" });
  let label = config.labels[config.default_label_index] ?? null;
  const service = {
    analyze: (strokes) => callWorker("analyze", strokes),
    complete: (strokes, label) => callWorker("complete", strokes, label),
    sample: (label) => callWorker("sample", label ?? pickRandomLabel()),
    onChange: (strokes, newLabel) => (label = newLabel),
  };
  const pad = createPad(root, service, { labels: config.labels, width: 560, height: 480, text: SITE_TEXT });
  pad.setLabel(label);

  function pickRandomLabel() {
    return config.default_labels[Math.floor(Math.random() * config.default_labels.length)] ?? null;
  }

  function drawLabel(newLabel) {
    pad.setLabel(newLabel);
    pad.drawSample();
  }

  config.icons.forEach((icon, index) => {
    const button = addButton(iconRow, "", () => drawLabel(icon.label), { ariaLabel: icon.label, title: icon.label });
    const svg = addSvgElement(button, "svg", { viewBox: computeViewBox(computeBounds(icon.strokes), 1, 1.15).join(" ") });
    for (const stroke of icon.strokes) addPath(svg, stroke, { stroke: COLORS[index] });
  });
  addButton(iconRow, "?", () => drawLabel(pickRandomLabel()), { ariaLabel: "Surprise me", title: "Surprise me" });

  // The label menu stays above the canvas, and the buttons that act on the drawing go below it.
  const actionRow = addElement(root, "div", { className: "sf-row sf-actions" });
  actionRow.append(...pad.toolbar.querySelectorAll("button"));
  actionRow.querySelector(".sf-complete").hidden = !config.graphs.includes("complete");
  root.querySelector(".sf-canvas").after(actionRow);
  addButton(pad.toolbar, "Draw it!", () => drawLabel(label), { className: "sf-draw" });
}

startSite();

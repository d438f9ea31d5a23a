// The sketch pad's front end, shared by the notebook widget and the exported site.
//
// The browser owns the drawing and its undo history, so input never waits for a model. `service` provides the model:
//   analyze(strokes, label)        -> { suggestions: strokes, guesses: [{ label, probability }], message }
//   sample(label)                  -> the strokes of a new sketch, at any scale
//   complete(strokes, label)       -> the strokes to append; none if the drawing is finished
//   redraw(strokes, label, index)  -> a replacement for one stroke (optional)
//   onChange(strokes, label)       is called after each edit (optional)
//   getSvg()                       -> the text of the file to save, or null for `formatSvg` (optional)
// A stroke is an immutable array of [x, y]. The label `null` means "auto".

const DRAG_THRESHOLD_PX = 4;
const PAD_TEXT = {
  label: "Class",
  auto: "auto",
  complete: "Complete",
  redraw: "Redraw",
  undo: "Undo",
  clear: "Clear",
  save: "Save SVG",
  guesses: "Looks like",
  blank: "Draw a stroke.",
  drawing: "Keep drawing, or choose a next stroke below.",
  selecting: "Click the stroke to redraw.",
  finished: "It looks finished.",
};

function formatSvg(strokes, label) {
  const viewBox = computeViewBox(computeBounds(strokes), 1, 1.1);
  const svg = addSvgElement(new DocumentFragment(), "svg", { width: 280, height: 280, viewBox: viewBox.join(" ") });
  const group = addSvgElement(svg, "g", {
    fill: "none",
    stroke: "black",
    "stroke-width": viewBox[2] / 140,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "data-sketch": 0,
    ...(label && { "data-label": label }),
  });
  for (const stroke of strokes) addPath(group, stroke);
  return new XMLSerializer().serializeToString(svg);
}

function downloadSvg(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  addElement(new DocumentFragment(), "a", { href, download: "sketch.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function fitStrokes(strokes, [x, y, width, height]) {
  const source = computeViewBox(computeBounds(strokes), width / height, 1.3);
  const scale = width / source[2];
  return strokes.map((stroke) => stroke.map((point) => [x + scale * (point[0] - source[0]), y + scale * (point[1] - source[1])]));
}

// `viewBox` itself if it contains `strokes`, and otherwise a larger one that does.
function expandViewBox(viewBox, strokes) {
  const [x, y, width, height] = viewBox;
  const corners = [[x, y], [x + width, y + height]];
  const union = computeBounds([corners, ...strokes]);
  const isContained = union[2] <= width * (1 + 1e-9) && union[3] <= height * (1 + 1e-9);
  return isContained ? viewBox : computeViewBox(union, width / height, 1.06);
}

// Turns pointer events on `canvas` into strokes. A tap is a stroke of one point.
function trackPointer(canvas, { isEnabled, onStroke }) {
  const layer = addSvgElement(canvas, "g", { class: "sf-active-stroke" });
  let active = null;

  function appendPoint({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
    active.points.push([x, y]);
    active.isDrag ||= Math.hypot(clientX - active.clientX, clientY - active.clientY) > DRAG_THRESHOLD_PX;
  }

  // Despite `touch-action: none`, Chromium takes a quick stroke for a fling, and discards the next tap on a button.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.onpointerdown = (event) => {
    if (active || event.button !== 0 || !isEnabled()) return;
    canvas.setPointerCapture(event.pointerId);
    active = { pointerId: event.pointerId, clientX: event.clientX, clientY: event.clientY, points: [], isDrag: false };
    appendPoint(event);
    active.path = addPath(layer, active.points);
  };
  canvas.onpointermove = (event) => {
    if (active?.pointerId !== event.pointerId) return;
    const coalescedEvents = event.getCoalescedEvents?.() ?? [];
    for (const coalescedEvent of coalescedEvents.length ? coalescedEvents : [event]) appendPoint(coalescedEvent);
    active.path.setAttribute("d", formatPathData(active.points));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (active?.pointerId !== event.pointerId) return;
    const { points, isDrag, path } = active;
    active = null;
    path.remove();
    // A canceled drag keeps what was drawn. A canceled tap is usually a resting palm.
    onStroke(isDrag ? points : event.type === "pointerup" ? points.slice(0, 1) : null);
  };
  return { isDown: () => active !== null };
}

function createPad(root, service, { labels, width, height, text: textOverrides = {} }) {
  const text = { ...PAD_TEXT, ...textOverrides };
  const blankViewBox = [0, 0, width, height];
  const history = [];
  const generatedStrokes = new WeakSet();
  const strokeElements = new WeakMap();
  let strokes = [];
  let label = null;
  let initialViewBox = blankViewBox;
  let viewBox = blankViewBox;
  let finishedStrokes = null; // the value of `strokes` that a completion produced
  let isEnabled = true;
  let isSelecting = false;
  let isGenerating = false;
  let isAnalyzing = false;

  // Everything whose height can change is below the canvas, so the canvas never moves under the pointer.
  const toolbar = addElement(root, "div", { className: "sf-row sf-toolbar" });
  const menu = addLabelMenu(toolbar, text.label, labels, text.auto);
  const canvas = addSvgElement(root, "svg", { class: "sf-canvas", width, tabindex: 0, "aria-label": "Drawing area" });
  canvas.style.aspectRatio = `${width} / ${height}`;
  const suggestionLayer = addSvgElement(canvas, "g", { class: "sf-suggestions" });
  const strokeLayer = addSvgElement(canvas, "g", { class: "sf-strokes" });
  const guessRow = addElement(root, "div", { className: "sf-row sf-guesses" });
  const status = addElement(root, "div", { className: "sf-status", role: "status" });
  const suggestionRow = addElement(root, "div", { className: "sf-row sf-choices" });

  const completeButton = addButton(toolbar, text.complete, complete, { className: "sf-complete" });
  const redrawButton = addButton(toolbar, text.redraw, toggleSelection, { hidden: !service.redraw });
  const undoButton = addElement(toolbar, "button", { type: "button", textContent: text.undo, onclick: undo });
  const clearButton = addButton(toolbar, text.clear, () => editStrokes([]));
  const saveButton = addButton(toolbar, text.save, save, { className: "sf-offline" });
  const pointer = trackPointer(canvas, { isEnabled: () => isEnabled && !isSelecting, onStroke: addStroke });

  menu.onchange = () => setLabel(menu.value || null);
  root.onkeydown = (event) => {
    if (!isEnabled || !(event.ctrlKey || event.metaKey) || event.key !== "z") return;
    event.preventDefault();
    undo();
  };

  function getStrokeElement(stroke) {
    if (!strokeElements.has(stroke)) {
      const group = addSvgElement(strokeLayer, "g", { class: generatedStrokes.has(stroke) ? "sf-generated" : "" });
      addPath(group, stroke, { class: "sf-ink", pathLength: 1 });
      addPath(group, stroke, { class: "sf-hit-area" }).onclick = () => redraw(stroke);
      strokeElements.set(stroke, group);
    }
    return strokeElements.get(stroke);
  }

  function render() {
    // Elements that stay are not moved in the DOM, which would restart their animation.
    const elements = strokes.map(getStrokeElement);
    const keptElements = new Set(elements);
    for (const child of [...strokeLayer.children]) if (!keptElements.has(child)) child.remove();
    let nextElement = strokeLayer.firstChild;
    for (const element of elements) {
      if (element === nextElement) nextElement = element.nextSibling;
      else strokeLayer.insertBefore(element, nextElement);
    }
    // A change of scale in the middle of a stroke would put a step into it.
    if (!pointer.isDown()) viewBox = strokes.length ? expandViewBox(viewBox, strokes) : initialViewBox;
    canvas.setAttribute("viewBox", viewBox.join(" "));
    canvas.style.setProperty("--unit", viewBox[2] / width);
    canvas.classList.toggle("sf-selecting", isSelecting);
    root.ariaBusy = isGenerating || isAnalyzing;
    redrawButton.ariaPressed = isSelecting;
    menu.value = label ?? "";
    completeButton.disabled = !isEnabled || isGenerating;
    redrawButton.disabled = !isEnabled || isGenerating || !strokes.length;
    undoButton.disabled = !isEnabled || !history.length;
    clearButton.disabled = !isEnabled || !strokes.length;
    saveButton.disabled = !strokes.length;
  }

  function renderAnalysis({ suggestions = [], guesses = [], message }) {
    guessRow.replaceChildren();
    if (guesses.length) addElement(guessRow, "span", { textContent: text.guesses });
    for (const guess of guesses) {
      const button = addButton(guessRow, guess.label, () => setLabel(guess.label), { disabled: !labels.includes(guess.label) });
      addElement(button, "small", { textContent: ` ${Math.round(100 * guess.probability)}%` });
    }
    suggestions.forEach((suggestion, index) => {
      const preview = addPath(suggestionLayer, suggestion);
      const button = addButton(suggestionRow, "", () => editStrokes([...strokes, suggestion]), { ariaLabel: `Suggestion ${index + 1}` });
      const thumbnail = addSvgElement(button, "svg", { viewBox: computeViewBox(computeBounds([...strokes, suggestion]), 1, 1.15).join(" ") });
      addSvgElement(thumbnail, "path", { d: strokes.map(formatPathData).join(" ") });
      addPath(thumbnail, suggestion, { class: "sf-suggested" });
      button.onpointerenter = button.onfocus = () => preview.classList.add("sf-highlighted");
      button.onpointerleave = button.onblur = () => preview.classList.remove("sf-highlighted");
    });
    if (message) status.textContent = message;
  }

  // At most one analysis is in flight. A result is shown only for the drawing and label that it was computed from.
  async function analyze() {
    if (isAnalyzing || !strokes.length) return;
    const input = { strokes, label };
    isAnalyzing = true;
    const analysis = await service.analyze(strokes, label).catch(({ message }) => ({ message }));
    isAnalyzing = false;
    if (input.strokes !== strokes || input.label !== label) analyze();
    else if (isEnabled) renderAnalysis(analysis);
    render();
  }

  function refresh() {
    isSelecting = false;
    if (suggestionRow.contains(document.activeElement)) canvas.focus({ preventScroll: true }); // keeps key presses in the pad
    suggestionLayer.replaceChildren();
    suggestionRow.replaceChildren();
    if (!strokes.length) guessRow.replaceChildren();
    status.textContent = strokes.length ? text.drawing : text.blank;
    analyze();
    render();
  }

  function commit() {
    service.onChange?.(strokes, label);
    refresh();
  }

  function editStrokes(newStrokes) {
    history.push(strokes);
    strokes = newStrokes;
    commit();
  }

  function addStroke(stroke) {
    const previous = strokes.at(-1);
    const isRepeatedTap =
      stroke?.length === 1 &&
      previous?.length === 1 &&
      Math.hypot(stroke[0][0] - previous[0][0], stroke[0][1] - previous[0][1]) * canvas.getScreenCTM().a <= DRAG_THRESHOLD_PX;
    if (stroke && !isRepeatedTap) editStrokes([...strokes, stroke]);
    else render();
  }

  function setLabel(newLabel) {
    label = newLabel;
    finishedStrokes = null;
    commit();
  }

  function undo() {
    if (!history.length) return;
    strokes = history.pop();
    commit();
  }

  function save() {
    downloadSvg(service.getSvg?.() ?? formatSvg(strokes, label));
  }

  function toggleSelection() {
    isSelecting = !isSelecting;
    status.textContent = isSelecting ? text.selecting : text.drawing;
    render();
  }

  // Runs one model call at a time, and reports its failure in the status line.
  async function runModel(task) {
    if (isGenerating) return;
    isGenerating = true;
    isSelecting = false;
    if (toolbar.contains(document.activeElement) && document.activeElement !== menu) canvas.focus({ preventScroll: true });
    render();
    await task().catch(({ message }) => (status.textContent = message));
    isGenerating = false;
    render();
  }

  function markGenerated(newStrokes) {
    const duration = Math.min(0.35, 2.5 / newStrokes.length); // seconds for each stroke
    newStrokes.forEach((stroke, index) => {
      generatedStrokes.add(stroke);
      getStrokeElement(stroke).style.cssText = `--duration: ${duration}s; --delay: ${index * duration}s; --color: ${COLORS[index % 6]}`;
    });
  }

  function complete() {
    return runModel(async () => {
      const prefix = strokes;
      let newStrokes = [];
      if (!prefix.length) newStrokes = fitStrokes(await service.sample(label), viewBox);
      else if (prefix !== finishedStrokes) newStrokes = await service.complete(prefix, label);
      if (!prefix.every((stroke, index) => stroke === strokes[index])) return; // undone or cleared during the call
      const isUnchanged = strokes === prefix;
      if (newStrokes.length) {
        markGenerated(newStrokes);
        editStrokes([...strokes, ...newStrokes]);
      } else if (isUnchanged) {
        status.textContent = text.finished;
      }
      if (isUnchanged) finishedStrokes = strokes;
    });
  }

  function redraw(stroke) {
    return runModel(async () => {
      const replacement = await service.redraw(strokes, label, strokes.indexOf(stroke));
      if (!strokes.includes(stroke)) return;
      markGenerated([replacement]);
      editStrokes(strokes.with(strokes.indexOf(stroke), replacement));
    });
  }

  refresh();
  return {
    toolbar,
    setLabel,

    // Replaces the drawing with a new sample. Undo restores it.
    drawSample() {
      if (isGenerating) return;
      if (strokes.length) editStrokes([]);
      return complete();
    },

    // Shows a drawing that was changed elsewhere, without calling `service.onChange`.
    load(newStrokes, newLabel) {
      if (JSON.stringify(newStrokes) !== JSON.stringify(strokes)) {
        if (strokes.length) history.push(strokes);
        strokes = newStrokes;
        initialViewBox = strokes.length ? computeViewBox(computeBounds(strokes), width / height, 1.5) : blankViewBox;
      }
      label = newLabel;
      if (!pointer.isDown()) viewBox = initialViewBox;
      refresh();
    },

    // Stops all editing. Saving still works.
    disable() {
      isEnabled = false;
      isSelecting = false;
      suggestionLayer.replaceChildren();
      suggestionRow.replaceChildren();
      status.textContent = strokes.length ? `${text.save} still saves this drawing.` : "";
      render();
    },
  };
}

// The whole trajectory arrives at once, so seeking and playing send nothing to the kernel.
// Positions between two sampler steps are interpolated, which keeps a four-step trajectory smooth.

const MIN_SLIDER_POSITION_COUNT = 120;
const MAX_PHASED_STEP_COUNT = 10; // up to this many steps, each is shown as a prediction followed by a move
const PREDICTION_PHASE_FRACTION = 0.4;
const MAX_THUMBNAIL_COUNT = 8;

function interpolate(start, end, weight) {
  if (typeof start === "number") return start + weight * (end - start);
  if (Array.isArray(start)) return start.map((value, index) => interpolate(value, end[index], weight));
  return Object.fromEntries(Object.keys(start).map((key) => [key, interpolate(start[key], end[key], weight)]));
}

function applySmoothstep(value) {
  const clamped = Math.min(1, Math.max(0, value));
  return clamped * clamped * (3 - 2 * clamped);
}

// What to show at `position`, which runs from 0 to just under `frames.length`.
function interpolateFrame({ frames, step_count: stepCount }, position) {
  const index = Math.floor(position);
  const fraction = position - index;
  const frame = frames[index];
  const next = frames[index + 1] ?? { time: 0, noisy: frame.denoised };
  const isPhased = frames.length <= MAX_PHASED_STEP_COUNT;
  const predictionWeight = isPhased ? applySmoothstep(fraction / PREDICTION_PHASE_FRACTION) : fraction;
  const moveWeight = isPhased ? applySmoothstep((fraction - PREDICTION_PHASE_FRACTION) / (1 - PREDICTION_PHASE_FRACTION)) : fraction;
  const phase = moveWeight ? `: the sampler moves the tokens to t = ${next.time.toFixed(2)}` : ": the network predicts the clean sketch";
  return {
    time: interpolate(frame.time, next.time, moveWeight),
    noisy: interpolate(frame.noisy, next.noisy, moveWeight),
    denoised: interpolate(frames[index - 1]?.denoised ?? frame.noisy, frame.denoised, predictionWeight),
    caption: `Step ${frame.step + 1} of ${stepCount}${isPhased ? phase : ""}`,
  };
}

function render({ model, el }) {
  const { root, request, watch, dispose } = connectKernel(model, el, "sf-denoising");
  const settingsRow = addElement(root, "div", { className: "sf-row" });
  const inputs = {
    label: addLabelMenu(settingsRow, "Class", model.get("labels")),
    seed: addControl(settingsRow, "Seed", "input", { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, step: 1, placeholder: "random" }),
    guidance: addControl(settingsRow, "Guidance", "input", { type: "number", min: 0, max: 100, step: "any" }),
    steps: addControl(settingsRow, "Steps", "input", { type: "number", min: 1, max: 10_000, step: 1 }),
  };
  const panelRow = addElement(root, "div", { className: "sf-row" });
  const [noisyView, denoisedView] = [["sf-noisy", "The tokens now"], ["sf-denoised", "Predicted clean sketch"]].map(([name, caption]) => {
    const figure = addElement(panelRow, "figure");
    const view = addSvgElement(figure, "svg", { class: name, width: 300, height: 300 });
    addElement(figure, "figcaption", { textContent: caption });
    return view;
  });
  const playerRow = addElement(root, "div", { className: "sf-row sf-offline" });
  const playButton = addElement(playerRow, "button", { type: "button", textContent: "Play" });
  const slider = addElement(playerRow, "input", { type: "range", min: 0, className: "sf-position", ariaLabel: "Position" });
  const timeText = addElement(playerRow, "span", { className: "sf-time" });
  const status = addElement(root, "div", { className: "sf-status" });
  const thumbnailRow = addElement(root, "div", { className: "sf-row sf-choices sf-offline" });
  const optionRow = addElement(root, "div", { className: "sf-row sf-offline" });
  const [boxesOption, presenceOption] = [["Boxes", false], ["Presence", true]].map(([caption, checked]) =>
    addControl(optionRow, caption, "input", { type: "checkbox", checked, onchange: renderPosition }),
  );
  const errorText = addElement(root, "div", { className: "sf-error", role: "alert" });
  let animationRequestId = null;

  const getColor = (strokeIndex) => COLORS[strokeIndex % COLORS.length];

  function renderTokens(view, tokens, { showPaths = true, showBoxes = boxesOption.checked } = {}) {
    const { color_indices: colorIndices } = model.get("trajectory");
    view.replaceChildren();
    tokens.points.forEach((points, index) => {
      const presence = tokens.presence[index];
      if (!presenceOption.checked && presence <= 0.5) return;
      const style = { stroke: getColor(colorIndices[index]), opacity: presenceOption.checked ? presence : 1 };
      const [x, y, halfWidth, halfHeight] = tokens.boxes[index];
      const rectangle = { x: x - halfWidth, y: y - halfHeight, width: 2 * halfWidth, height: 2 * halfHeight };
      if (showPaths) addPath(view, points, style);
      if (showBoxes) addSvgElement(view, "rect", { class: "sf-box", ...rectangle, ...style });
    });
  }

  function renderPosition() {
    const trajectory = model.get("trajectory");
    if (slider.value === slider.max) {
      for (const view of [noisyView, denoisedView]) {
        renderTokens(view, trajectory.frames.at(-1).denoised, { showPaths: false });
        trajectory.sample.forEach((stroke, index) => addPath(view, stroke, { stroke: getColor(index) }));
      }
      timeText.textContent = "t = 0.00";
      status.textContent = `The sample, with ${trajectory.sample.length} ${trajectory.sample.length === 1 ? "stroke" : "strokes"}`;
      return;
    }
    const frame = interpolateFrame(trajectory, (slider.value / slider.max) * trajectory.frames.length);
    renderTokens(noisyView, frame.noisy);
    renderTokens(denoisedView, frame.denoised);
    timeText.textContent = `t = ${frame.time.toFixed(2)}`;
    status.textContent = frame.caption;
  }

  function renderThumbnails({ frames, view_box: viewBox }) {
    thumbnailRow.replaceChildren();
    const count = Math.min(frames.length, MAX_THUMBNAIL_COUNT);
    for (let thumbnailIndex = 0; thumbnailIndex < count; thumbnailIndex++) {
      const index = Math.round((thumbnailIndex * (frames.length - 1)) / Math.max(1, count - 1));
      const seek = () => seekTo(Math.floor(((index + PREDICTION_PHASE_FRACTION) / frames.length) * slider.max));
      const button = addButton(thumbnailRow, "", seek, { title: `The prediction at step ${frames[index].step + 1}` });
      renderTokens(addSvgElement(button, "svg", { viewBox: viewBox.join(" ") }), frames[index].denoised, { showBoxes: false });
      addElement(button, "small", { textContent: `step ${frames[index].step + 1}` });
    }
  }

  function pause() {
    cancelAnimationFrame(animationRequestId);
    animationRequestId = null;
    playButton.textContent = "Play";
  }

  function seekTo(position) {
    pause();
    slider.value = position;
    renderPosition();
  }

  function play() {
    if (slider.value === slider.max) seekTo(0);
    const durationMs = Math.min(6000, 1500 * model.get("trajectory").frames.length);
    const startTime = performance.now() - (slider.value / slider.max) * durationMs;
    playButton.textContent = "Pause";
    (function advance() {
      slider.value = Math.floor(((performance.now() - startTime) / durationMs) * slider.max);
      renderPosition();
      if (slider.value === slider.max) pause();
      else animationRequestId = requestAnimationFrame(advance);
    })();
  }
  playButton.onclick = () => (animationRequestId === null ? play() : pause());
  slider.oninput = () => seekTo(slider.value);

  // An empty box stands for `None`: the model's default, which the placeholder shows.
  for (const [name, input] of Object.entries(inputs)) {
    let pendingCount = 0;
    const showValue = () => pendingCount || (input.value = model.get(name) ?? "");
    input.onchange = async () => {
      const value = input.value === "" ? null : name === "label" ? input.value : Number(input.value);
      errorText.textContent = input.validationMessage;
      if (input.validity.valid) {
        pendingCount++;
        await request("configure", { name, value }).catch(({ message }) => (errorText.textContent = message));
        pendingCount--;
      }
      showValue();
    };
    // JupyterLab cancels the default action of Enter inside a cell, so it causes no change event.
    if (name !== "label") input.addEventListener("keydown", ({ key }) => key === "Enter" && input.onchange());
    watch([name], showValue);
  }

  watch(["trajectory"], () => {
    const trajectory = model.get("trajectory");
    const progress = slider.max ? slider.value / slider.max : 1;
    slider.max = trajectory.frames.length * Math.max(4, Math.ceil(MIN_SLIDER_POSITION_COUNT / trajectory.frames.length));
    for (const view of [noisyView, denoisedView]) view.setAttribute("viewBox", trajectory.view_box.join(" "));
    inputs.guidance.placeholder = Number(trajectory.guidance.toFixed(2));
    inputs.steps.placeholder = trajectory.step_count;
    presenceOption.parentNode.hidden = !trajectory.is_padded;
    renderThumbnails(trajectory);
    seekTo(Math.round(progress * slider.max));
  });
  return () => {
    pause();
    dispose();
  };
}

export default { render };

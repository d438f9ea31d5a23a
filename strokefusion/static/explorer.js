// Two copies of the sketch select the strokes. The kernel computes the four panels.

function render({ model, el }) {
  const connection = connectKernel(model, el, "sf-explorer");
  const { root, watch } = connection;
  const selectorRow = addElement(root, "div", { className: "sf-row sf-top" });
  const panelRow = addElement(root, "div", { className: "sf-row sf-top" });

  function setTrait(name, value) {
    if (!connection.isConnected) return;
    model.set(name, value);
    model.save_changes();
  }

  function addPanel(row, traitNames, getCaption, renderContent) {
    const figure = addElement(row, "figure");
    const view = addSvgElement(figure, "svg", { viewBox: "-1.25 -1.25 2.5 2.5", width: 160, height: 160 });
    const caption = addElement(figure, "figcaption");
    watch(traitNames, () => {
      view.replaceChildren();
      renderContent(view, model.get("panels"));
      caption.textContent = getCaption();
    });
    return figure;
  }

  function addSlider(figure, name, properties) {
    const slider = addElement(figure, "input", { type: "range", className: `sf-${name}`, ...properties });
    slider.oninput = () => setTrait(name, Number(slider.value));
    watch([name], () => (slider.value = model.get(name)));
  }

  for (const [name, caption] of [["source_index", "Click a stroke"], ["target_index", "and one to morph it into"]]) {
    const figure = addPanel(selectorRow, ["strokes", name], () => caption, (view) => {
      model.get("strokes").forEach((points, index) => {
        const group = addSvgElement(view, "g", { class: index === model.get(name) ? "sf-selected" : "sf-unselected" });
        addPath(group, points, { class: "sf-ink" });
        addPath(group, points, { class: "sf-hit-area" }).onclick = () => setTrait(name, index);
      });
    });
    figure.className = `sf-${name}`;
  }
  addButton(selectorRow, "Reset", () => connection.request("reset"));

  addPanel(panelRow, ["panels"], () => "Its points", (view, { points }) => {
    for (const point of points) addPath(view, [point], { class: "sf-point" });
  });
  const udfPanel = addPanel(panelRow, ["panels"], () => `Its UDF, γ = ${model.get("gamma")}`, (view, { udf }) => {
    addSvgElement(view, "image", { href: udf, x: -1.25, y: -1.25, width: 2.5, height: 2.5 });
  });
  addPanel(panelRow, ["panels"], () => "Reconstructed", (view, { points, reconstruction }) => {
    addPath(view, points, { class: "sf-original" });
    addPath(view, reconstruction);
  });
  const getWeightCaption = () => `${Math.round(100 * model.get("weight"))}% of the way`;
  const interpolationPanel = addPanel(panelRow, ["panels"], getWeightCaption, (view, { interpolation }) => {
    addPath(view, interpolation, { class: "sf-interpolation" });
  });
  addSlider(udfPanel, "gamma", { min: 5, max: 500, step: 5, ariaLabel: "γ" });
  addSlider(interpolationPanel, "weight", { min: 0, max: 1, step: 0.02, ariaLabel: "Interpolation weight" });
  return connection.dispose;
}

export default { render };

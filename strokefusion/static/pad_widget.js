// Connects the pad to a `SketchPad` in the kernel. Requests arrive in order, so each one sees all earlier edits.

function render({ model, el }) {
  const connection = connectKernel(model, el, "sf-pad");
  const { request, clientId } = connection;
  let pendingEditCount = 0;

  const service = {
    analyze: () => request("analyze"),
    sample: () => request("sample"),
    complete: () => request("complete"),
    redraw: model.get("can_redraw") ? (strokes, label, index) => request("redraw", { index }) : undefined,
    async onChange(strokes, label) {
      pendingEditCount++;
      await request("edit", { strokes, label, client_id: clientId });
      pendingEditCount--;
    },
    // The kernel's file keeps the page of an opened SVG, but is current only when every edit has been acknowledged.
    getSvg: () => (pendingEditCount ? null : model.get("drawing").svg),
  };
  const pad = createPad(connection.root, service, { labels: model.get("labels"), width: 560, height: 420 });
  connection.onDisconnect = pad.disable;

  // A pending edit will overwrite the kernel's drawing, so an update that precedes it is already obsolete.
  connection.watch(["drawing"], () => {
    const drawing = model.get("drawing");
    if (drawing.client_id !== clientId && !pendingEditCount) pad.load(drawing.strokes, drawing.label);
  });
  return connection.dispose;
}

export default { render };

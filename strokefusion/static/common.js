// DOM helpers for the widgets and the exported site. Labels and messages are only ever inserted as text.

const COLORS = ["#1f77b4", "#d62728", "#2ca02c", "#9467bd", "#ff7f0e", "#17becf", "#8c564b", "#e377c2", "#556b2f", "#34495e"];
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

function addElement(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addSvgElement(parent, tag, attributes = {}) {
  const element = parent.appendChild(document.createElementNS(SVG_NAMESPACE, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// A single point becomes a zero-length segment, which a round line cap renders as a dot.
function formatPathData(points) {
  return `M${points[0]} L${(points.length > 1 ? points.slice(1) : points).join(" ")}`;
}

function addPath(parent, points, attributes = {}) {
  return addSvgElement(parent, "path", { d: formatPathData(points), ...attributes });
}

function addControl(parent, caption, tag, properties) {
  const label = addElement(parent, "label");
  addElement(label, "span", { textContent: caption });
  return addElement(label, tag, properties);
}

// The second click of a double click is ignored, since it would repeat the action on the first click's result.
function addButton(parent, caption, onClick, properties = {}) {
  const onclick = (event) => event.detail < 2 && onClick();
  return addElement(parent, "button", { type: "button", textContent: caption, onclick, ...properties });
}

// The empty value stands for the label `null`. The menu is hidden if there is nothing to choose.
function addLabelMenu(parent, caption, labels, nullCaption) {
  const menu = addControl(parent, caption, "select", { className: "sf-label" });
  if (nullCaption) addElement(menu, "option", { value: "", textContent: nullCaption });
  for (const label of labels) addElement(menu, "option", { value: label, textContent: label });
  menu.parentNode.hidden = labels.length < 2;
  return menu;
}

// The bounding rectangle of one or more strokes, as [x, y, width, height].
function computeBounds(strokes) {
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const point of strokes.flat()) {
    for (const axis of [0, 1]) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  return [...low, high[0] - low[0], high[1] - low[1]];
}

// The rectangle of the given width-to-height ratio that is concentric with `bounds` and `scale` times as large as needed.
function computeViewBox([x, y, width, height], aspectRatio, scale) {
  const viewHeight = scale * (Math.max(width / aspectRatio, height) || 100);
  const viewWidth = aspectRatio * viewHeight;
  return [x + (width - viewWidth) / 2, y + (height - viewHeight) / 2, viewWidth, viewHeight];
}

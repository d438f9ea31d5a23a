// Runs the exported graphs. Sampling, decoding and recognition are all inside them;
// this module draws the random numbers, and converts between polylines and tensors.

import * as ort from "./onnxruntime.js";

const PIECE_COUNTS = [1, 2, 3, 4, 6, 8, 12, 16, 32];
const RECOGNIZER_RDP_TOLERANCE = 2 / 255;

const subtract = (a, b) => [a[0] - b[0], a[1] - b[1]];
const computeDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// The center and half-side of the square around `strokes`.
export function computeBoundingSquare(strokes) {
  const points = strokes.flat();
  const [low, high] = [Math.min, Math.max].map((select) => points.reduce((a, b) => [select(a[0], b[0]), select(a[1], b[1])]));
  return { center: [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2], halfSide: Math.max(...subtract(high, low)) / 2 || 1 };
}

// Splits `stroke` into pieces of equal length, each of `pointCount` evenly spaced points.
function resampleStroke(stroke, pieceCount, pointCount) {
  const distances = [0];
  for (let index = 1; index < stroke.length; index++) distances.push(distances.at(-1) + computeDistance(stroke[index], stroke[index - 1]));
  let segment = 0;
  return Array.from({ length: pieceCount }, (_, piece) =>
    Array.from({ length: pointCount }, (_, index) => {
      const distance = ((piece + index / (pointCount - 1)) / pieceCount) * distances.at(-1);
      while (segment < stroke.length - 2 && distances[segment + 1] < distance) segment++;
      const start = stroke[segment];
      const end = stroke[segment + 1] ?? start;
      const weight = (distance - distances[segment]) / (computeDistance(start, end) || Infinity);
      return [start[0] + weight * (end[0] - start[0]), start[1] + weight * (end[1] - start[1])];
    }),
  );
}

function computeSegmentDistance(point, start, end) {
  const [dx, dy] = subtract(end, start);
  const [x, y] = subtract(point, start);
  const weight = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - weight * dx, y - weight * dy);
}

// The Ramer-Douglas-Peucker algorithm, at `tolerance` times the sketch's longer side. Repeated points are dropped.
function simplifyStrokes(strokes, tolerance) {
  if (!strokes.length) return strokes;
  const maxDistance = 2 * tolerance * computeBoundingSquare(strokes).halfSide;
  return strokes.map((stroke) => {
    const keptIndices = new Set([0, stroke.length - 1]);
    const ranges = [[0, stroke.length - 1]];
    for (const [first, last] of ranges) {
      let farthest = { distance: maxDistance };
      for (let index = first + 1; index < last; index++) {
        const distance = computeSegmentDistance(stroke[index], stroke[first], stroke[last]);
        if (distance > farthest.distance) farthest = { distance, index };
      }
      if (!farthest.index) continue;
      keptIndices.add(farthest.index);
      ranges.push([first, farthest.index], [farthest.index, last]);
    }
    const points = stroke.filter((_, index) => keptIndices.has(index));
    return points.filter((point, index) => !index || computeDistance(point, points[index - 1]) > 0);
  });
}

const toFloatTensor = (values, shape = [values.length]) => new ort.Tensor("float32", Float32Array.from(values), shape);
const toIntegerTensor = (values) => new ort.Tensor("int64", BigInt64Array.from(values, BigInt), [values.length]);
const toPieceTensor = (pieces) => toFloatTensor(pieces.flat(2), [pieces.length, pieces[0].length, 2]);

// The inputs of the recognizer: the fields of Python's `PenPath`.
function buildPenPath(strokes, dotLength) {
  const { center, halfSide } = computeBoundingSquare(strokes);
  const starts = [];
  const directions = [];
  const strokeIndices = [];
  const distances = [0];
  const strokeOffsets = [0];
  strokes.forEach((stroke, strokeIndex) => {
    stroke.forEach((point, index) => {
      const next = stroke[index + 1];
      const length = next ? computeDistance(point, next) : 0;
      starts.push(...subtract(point, center).map((value) => value / (2 * halfSide)));
      directions.push(...(next ? subtract(next, point).map((value) => value / length) : [0, 0]));
      strokeIndices.push(strokeIndex);
      distances.push(distances.at(-1) + (next ? length / (2 * halfSide) : dotLength));
    });
    strokeOffsets.push(strokeIndices.length);
  });
  return {
    starts: toFloatTensor(starts, [strokeIndices.length, 2]),
    directions: toFloatTensor(directions, [strokeIndices.length, 2]),
    stroke_indices: toIntegerTensor(strokeIndices),
    distances: toFloatTensor(distances),
    stroke_offsets: toIntegerTensor(strokeOffsets),
    sketch_offsets: toIntegerTensor([0, strokes.length]),
  };
}

function joinTokens({ points, is_joined: isJoined, is_present: isPresent }) {
  const [tokenCount, pointCount] = points.dims;
  const strokes = [];
  for (let token = 0; token < tokenCount; token++) {
    if (!isPresent.data[token]) continue;
    const piece = Array.from({ length: pointCount }, (_, index) => {
      const offset = 2 * (token * pointCount + index);
      return [points.data[offset], points.data[offset + 1]];
    });
    if (isJoined.data[token] && strokes.length) strokes.at(-1).push(...piece.slice(1));
    else strokes.push(piece);
  }
  return strokes;
}

const DEFAULT_RANDOM = {
  uniform: Math.random,
  normal: () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random()), // Box-Muller
};

async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

export async function loadModel() {
  const fetchBytes = async (name) => new Uint8Array(await (await fetchFile(name)).arrayBuffer());
  const config = await (await fetchFile("model.json")).json();
  const [weights, wasmBinary] = await Promise.all([fetchBytes("weights.bin"), fetchBytes("onnxruntime.wasm")]);
  Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary });
  const sessions = {};
  for (const name of config.graphs) {
    sessions[name] = await ort.InferenceSession.create(await fetchBytes(`${name}.onnx`), {
      externalData: [{ path: "weights.bin", data: weights }],
      logSeverityLevel: 3,
    });
  }

  const getLabelTensor = (label) => toIntegerTensor([label === null ? config.default_label_index : config.labels.indexOf(label)]);

  async function generate(graph, inputs, tokenCount, random) {
    const uniform = toFloatTensor([config.use_quality ? random.uniform() : 0]);
    const shape = [config.steps, tokenCount, config.channel_count];
    const noise = toFloatTensor(Array.from({ length: shape[0] * shape[1] * shape[2] }, random.normal), shape);
    return simplifyStrokes(joinTokens(await sessions[graph].run({ ...inputs, uniform, noise })), config.rdp_tolerance);
  }

  async function splitStroke(stroke) {
    let pieces;
    for (const pieceCount of PIECE_COUNTS) {
      pieces = resampleStroke(stroke, pieceCount, config.point_count);
      if (!config.max_dct_residual) break;
      const { residuals } = await sessions.residual.run({ pieces: toPieceTensor(pieces) });
      if (Math.max(...residuals.data) <= config.max_dct_residual) break;
    }
    return pieces;
  }

  return {
    config,

    // A new sketch in [-1, 1].
    async sample(label, random = DEFAULT_RANDOM) {
      const inputs = { label: getLabelTensor(label) };
      const counts = await sessions.sample_count.run({ ...inputs, uniform: toFloatTensor([config.is_padded ? 0 : random.uniform()]) });
      return generate("sample", inputs, Number(counts.token_count.data[0]), random);
    },

    // The strokes of one completion, which may be none, and the probability that `strokes` needed no more.
    async complete(strokes, label, random = DEFAULT_RANDOM) {
      const { center, halfSide } = computeBoundingSquare(strokes);
      const strokePieces = [];
      for (const stroke of strokes) {
        strokePieces.push(await splitStroke(stroke.map((point) => subtract(point, center).map((value) => value / halfSide))));
      }
      const isJoined = strokePieces.flatMap((pieces) => pieces.map((_, index) => index > 0));
      if (isJoined.length > config.max_token_count) throw new Error("This drawing is too detailed to finish.");
      const inputs = {
        label: getLabelTensor(label),
        pieces: toPieceTensor(strokePieces.flat()),
        is_piece_joined: new ort.Tensor("bool", Uint8Array.from(isJoined), [isJoined.length]),
      };
      const counts = await sessions.complete_count.run({ ...inputs, uniform: toFloatTensor([random.uniform()]) });
      const tokenCount = Number(counts.token_count.data[0]);
      const newStrokes = tokenCount > isJoined.length ? await generate("complete", inputs, tokenCount, random) : [];
      return {
        strokes: newStrokes.map((stroke) => stroke.map(([x, y]) => [center[0] + halfSide * x, center[1] + halfSide * y])),
        finishedProbability: counts.finished_probability.data[0],
      };
    },

    // The likeliest labels, as { label, probability }.
    async guess(strokes) {
      if (!sessions.recognize) return [];
      const { probabilities } = await sessions.recognize.run(buildPenPath(simplifyStrokes(strokes, RECOGNIZER_RDP_TOLERANCE), config.dot_length));
      const guesses = config.guessable_labels.map((label, index) => ({ label, probability: probabilities.data[index] }));
      return guesses.toSorted((a, b) => b.probability - a.probability).slice(0, config.guess_count);
    },
  };
}

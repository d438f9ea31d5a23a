// The pad's service, on a worker thread so that drawing stays smooth while the model runs.

import { computeBoundingSquare, loadModel } from "./site_model.js";

const COMPLETION_ATTEMPT_COUNT = 4;
const modelPromise = loadModel();

const handlers = {
  getConfig: (model) => model.config,
  analyze: async (model, strokes) => ({ guesses: await model.guess(strokes) }),
  sample: (model, label) => model.sample(label),
  async complete(model, strokes, chosenLabel) {
    if (!model.config.graphs.includes("complete")) throw new Error("This model cannot continue a drawing.");
    const label = chosenLabel ?? (await model.guess(strokes))[0]?.label ?? null;
    let best = { strokes: [], growth: Infinity };
    for (let attempt = 0; attempt < COMPLETION_ATTEMPT_COUNT && best.growth > model.config.max_growth; attempt++) {
      const completion = await model.complete(strokes, label);
      if (completion.finishedProbability >= model.config.min_finished_probability) break;
      const growth = computeBoundingSquare([...strokes, ...completion.strokes]).halfSide / computeBoundingSquare(strokes).halfSide;
      if (completion.strokes.length && growth < best.growth) best = { strokes: completion.strokes, growth };
    }
    return best.strokes;
  },
};

// The runtime allows one call at a time.
let queue = Promise.resolve();
self.onmessage = ({ data: [method, ...parameters], ports: [port] }) => {
  queue = queue
    .then(async () => port.postMessage({ result: await handlers[method](await modelPromise, ...parameters) }))
    .catch((error) => port.postMessage({ error: error.message ?? String(error) }));
};

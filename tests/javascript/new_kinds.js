// Gives the layer and the fingerprint a kind of record and an entity field that no script names.

import { fingerprint, isEmpty } from "../../static/js/editor/delta.js";
import { Layer, inverse } from "../../static/js/editor/layer.js";
import { predict } from "../../static/js/editor/predict.js";
import { serve } from "./python.js";

await serve(async ({ state, deltas, command }) => {
  const layer = new Layer();
  let changes = 0;
  layer.reset(state);
  layer.announce();
  layer.addEventListener("change", () => changes++);
  const shown = deltas.map((delta) => {
    changes = 0;
    for (const step of [delta, inverse(delta)]) {
      layer.apply(step);
      layer.announce();
    }
    return { changes, empty: isEmpty(delta), fingerprint: fingerprint(delta, 1) };
  });
  return { shown, predicted: predict(layer, command) };
});

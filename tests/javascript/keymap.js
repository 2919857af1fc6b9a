// Lists every chord that the editor binds, once for each time, with all its tools and these types.

import { keymap } from "../../static/js/editor/keymap.js";
import { serve } from "./python.js";

await serve((types) => {
  const anything = new Proxy({}, { get: () => () => {} });
  const names = ["move", "selection", "entities", "edit", "details", "speaking", "suggestions", "problems"];
  const parts = Object.fromEntries(names.map((name) => [name, anything]));
  const sections = keymap({ ...parts, review: { sections: {} }, scheme: { types, speakers: true, droppedPronouns: true } });
  return Object.values(sections).flat().flatMap(([, , bound]) => Object.keys(bound));
});

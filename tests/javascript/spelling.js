// Folds each of the words as the editor does.

import { fold } from "../../static/js/editor/spelling.js";
import { serve } from "./python.js";

await serve((words) => words.map(fold));

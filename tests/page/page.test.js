// All tests run in one process, so that each browser starts once.

import "./frame.js";
import "./code.js";
import "./objects.js";
import "./symbols.js";
import "./memory.js";

// What every page has. Another entry point imports this, and serves the template of its own name.

import "../styles/site.css";
import { enableHandling } from "../lib/handled";
import { enableReadouts } from "../lib/readout";
import { warnIfStale } from "../lib/stale";
import { enableSearchBox } from "../search/box";

document.documentElement.classList.add("scripted");
warnIfStale();
enableHandling();
enableSearchBox();
enableReadouts();

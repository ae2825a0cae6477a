// An explorer on a page of its own, with no kernel: see page.py.

import { Explorer } from "./explorer.js";

const explorer = new Explorer();
document.body.append(explorer.element);
explorer.load(JSON.parse(document.getElementById("scene").textContent));
explorer.element.focus();

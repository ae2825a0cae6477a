// An explorer on a page with no kernel: see page.py.

import { Explorer } from "./explorer.js";

const explorer = new Explorer();
const scene = document.getElementById("scene");
scene.after(explorer.element);
explorer.load(JSON.parse(scene.textContent));
// Inside a longer page, the keys are for scrolling until the reader clicks the explorer.
if (scene.parentElement === document.body) explorer.element.focus();

// A button that gives its widget the whole screen. There `.mml:fullscreen` has a larger font, so
// whatever is sized in em grows with it, and the root gets a "fullscreenchange" event.

import { button, icon } from "./dom.js";

export function fullScreenButton() {
  const toggle = () => {
    const root = element.closest(".mml");
    if (document.fullscreenElement === root) document.exitFullscreen();
    else root.requestFullscreen();
  };
  const element = button(icon("expand"), toggle, {
    class: "square",
    "aria-label": "Full screen",
    title: "Full screen (Escape leaves it)",
  });
  element.hidden = !document.fullscreenEnabled;
  return element;
}

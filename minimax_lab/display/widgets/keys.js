// Which keys are a widget's, and which the notebook's.
//
// As in a cell's editor, plain keys stay in the widget: a stray "x" must not cut the cell.
// Shift+Enter and the Ctrl, Alt and Cmd shortcuts are the notebook's, and Escape goes back to it.

const SUPPRESS = "data-lm-suppress-shortcuts";
const EDITING_KEYS = /^([acvxyz]|Arrow.*|Home|End|Backspace|Delete)$/i;

const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

const runsCell = (event) => event.key === "Enter" && (event.shiftKey || hasModifier(event));

// A widget's own keydown handlers must leave such a key alone.
export const isNotebookKey = (event) => hasModifier(event) || runsCell(event);

function leave(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  document.activeElement.blur();
  root.closest(".jp-Cell")?.focus({ preventScroll: true });
}

// Returns the function that undoes it.
export function shareKeys(root) {
  function route(event) {
    const { target } = event;
    if (!root.contains(target)) return;
    const edits = target.matches("input, textarea") && EDITING_KEYS.test(event.key);
    target.toggleAttribute(SUPPRESS, edits || !isNotebookKey(event));
    setTimeout(() => target.removeAttribute(SUPPRESS));
    if (event.key === "Escape" || runsCell(event)) leave(root);
  }
  // On the window, so that it runs before JupyterLab looks for that attribute.
  window.addEventListener("keydown", route, true);
  return () => window.removeEventListener("keydown", route, true);
}

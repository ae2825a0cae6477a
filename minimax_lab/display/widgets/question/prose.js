// A question's texts are Markdown on the answers page. Here only `code` and **bold** are set.

import { html } from "../dom.js";

export function prose(text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part) => {
    if (part.startsWith("`")) return html("code", {}, part.slice(1, -1));
    if (part.startsWith("**")) return html("b", {}, part.slice(2, -2));
    return part;
  });
}

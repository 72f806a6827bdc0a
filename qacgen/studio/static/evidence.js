// The pane that shows a quote on its page, beside an item, an answer or a paper's questions.

import { $, $$ } from "./shared.js";

const VIEWS = { zoom: "zoomed", text: "as-text" };

export function showQuote() {
  $(".citations [aria-current]")?.scrollIntoView({ block: "nearest" });
  const quote = $$("#evidence .quoted").find((each) => each.getBoundingClientRect().height);
  if (!quote) return;
  const pane = $("#evidence .scroll");
  pane.scrollTop += quote.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
  pane.scrollLeft = (pane.scrollWidth - pane.clientWidth) / 2;
}

function onClick({ target }) {
  const view = VIEWS[target.closest("#evidence [data-do]")?.dataset.do];
  if (!view) return;
  document.body.classList.toggle(view);
  showQuote();
}

// The review desk handles these keys with its own.
function onKey({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target.matches("input, textarea, select")) return;
  $$(".beside [data-key]").find((each) => each.dataset.key === key.toLowerCase())?.click();
}

export function startEvidence() {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
}

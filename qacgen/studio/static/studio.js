// What any page may hold: buttons that start something, forms, downloads, and pages that wait.

import { $, $$, addressOf, ask, complain, fetchPage, fieldsOf, follow, post, say, showLocalTimes } from "./shared.js";
import { showQuote, startEvidence } from "./evidence.js";
import { startGraph } from "./graph.js";
import { startPlan } from "./plan.js";
import { startReview } from "./review.js";
import { startUploads } from "./uploads.js";

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function download(form, button) {
  const response = await ask(`${addressOf(form)}&${new URLSearchParams({ format: button.value })}`);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Saved ${name}.`);
}

// Only the part that asks for it is replaced, so that a form beside it keeps what has been typed.
async function refreshWhileRunning() {
  for (let part; (part = $("[data-refresh]")); ) {
    await pause(1);
    const page = await fetchPage(location.href).catch(complain);
    if (!page) continue;
    const fresh = page.getElementById(part.id);
    if (part.id === "view" && !fresh.matches("[data-refresh]")) return location.reload();
    const focused = $$("a, button", part).indexOf(document.activeElement);
    part.replaceWith(fresh);
    $$("a, button", fresh)[focused]?.focus();
  }
}

async function waitForAddress() {
  for (;;) {
    const { go } = await (await post(location.href)).json();
    if (go) return location.replace(go);
    await pause(1);
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-post]");
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  button.disabled = true;
  await follow(post(button.dataset.post)).catch(complain);
  button.disabled = false;
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.closest("[data-filter]")?.requestSubmit();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("#downloads, [data-send]")) return;
  event.preventDefault();
  if (form.id === "downloads") return download(form, event.submitter).catch(complain);
  await follow(post(form.getAttribute("action"), fieldsOf(form))).catch(complain);
});

document.addEventListener("keydown", (event) => {
  // Enter in a field would press the first of the formats.
  if (event.key === "Enter" && event.target.matches("#downloads input")) event.preventDefault();
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches(".prompt textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

showLocalTimes();
refreshWhileRunning();
$(".prompt [autofocus]")?.setSelectionRange(-1, -1);
startUploads();
startEvidence();
if ($(".beside")) showQuote();
if ($("#graph")) startGraph($("#graph"));
if ($("[data-wait]")) waitForAddress().catch(complain);
if ($("#plan")) startPlan($("#plan"));
if ($("[data-decisions]")) startReview();

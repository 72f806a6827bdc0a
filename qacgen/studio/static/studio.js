// What any page may hold: buttons that start something, uploads, downloads, and pages that wait.

import { $, addressOf, ask, complain, fetchPage, post, replaceView, say, showLocalTimes } from "./shared.js";
import { startPlan } from "./plan.js";
import { startReview } from "./review.js";

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function follow(request) {
  location.assign((await (await request).json()).go);
}

function upload(file, given = {}) {
  const [book, course] = ["book", "course"].map((name) => given[name] ?? $(`#upload-${name}`).value);
  const query = new URLSearchParams({ name: file.name, book, course });
  say(`Reading ${file.name}. A long or scanned book takes some minutes.`, { seconds: 3600 });
  follow(ask(`/uploads?${query}`, { method: "POST", body: file })).catch(complain);
}

async function download(form, button) {
  const response = await ask(`${addressOf(form)}&${new URLSearchParams({ format: button.value })}`);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Saved ${name}.`);
}

async function refreshWhileRunning() {
  while ($("[data-refresh]")) {
    await pause(1);
    const wasOnButton = document.activeElement.matches("main button");
    await fetchPage(location.href).then(replaceView, complain);
    if (wasOnButton) $("main button")?.focus();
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
  if (!button) return;
  button.disabled = true;
  await follow(post(button.dataset.post)).catch(complain);
  button.disabled = false;
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("select")) target.closest("[data-filter]")?.requestSubmit();
  if (target.matches("[data-upload]") && target.files.length) {
    upload(target.files[0], target.dataset);
    target.value = "";
  }
});

$("#downloads")?.addEventListener("submit", (event) => {
  event.preventDefault();
  download(event.target, event.submitter).catch(complain);
});

if ($("#drop")) {
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      $("#drop").classList.toggle("is-over", kind === "dragover");
      if (kind === "drop" && event.dataTransfer.files.length) upload(event.dataTransfer.files[0]);
    });
  }
}

showLocalTimes();
refreshWhileRunning();
if ($("[data-wait]")) waitForAddress().catch(complain);
if ($("#plan")) startPlan($("#plan"));
if ($("[data-decisions]")) startReview();

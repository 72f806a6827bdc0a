// The review desk: decisions, keys, and moving through the queue without reloading the page.

import { $, $$, addressOf, complain, fetchPage, post, replaceView, say } from "./shared.js";
import { editedText, followKey, hasUnsavedText, isEditing, mergeIn, setEditing } from "./editor.js";
import { showQuote } from "./evidence.js";

const DONE = { accept: "Accepted.", edit: "Saved and accepted.", discard: "Discarded." };
const ALIASES = { arrowright: "j", arrowleft: "k" };

// While a request is out, keys do nothing: a second "A" would otherwise accept an item that nobody has seen.
let isBusy = false;
let cameByDeciding = false;

async function alone(work) {
  if (isBusy) return;
  isBusy = true;
  $("#view").ariaBusy = "true";
  await work().catch(complain);
  $("#view").ariaBusy = null;
  isBusy = false;
}

// This tab's own decisions, latest last, so that its undo never takes back another's.
const ownDecisions = {
  read: () => JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]"),
  write: (decisions) => sessionStorage.setItem(location.pathname, JSON.stringify(decisions.slice(-500))),
};

function settle() {
  $("#queue [aria-current]")?.scrollIntoView({ block: "nearest" });
  showQuote();
  // Without an item in the address, a reload would show whichever is first by then.
  const url = new URL(location);
  if ($("#item")) url.searchParams.set("item", $("#item").dataset.item);
  history.replaceState(null, "", url);
}

async function show(url, { isNewEntry = true } = {}) {
  const page = await fetchPage(url);
  const scrolled = $("#queue")?.scrollTop ?? 0;
  replaceView(page);
  cameByDeciding = false;
  if (isNewEntry) history.pushState(null, "", url);
  $("#queue")?.scrollTo(0, scrolled);
  settle();
}

const mayLeave = () => !hasUnsavedText() || confirm("Leave this item without saving your changes?");

async function send(decision) {
  const { revision, go } = await (await post($("#view").dataset.decisions, decision)).json();
  const own = ownDecisions.read();
  for (const each of own) if (each.item === decision.item && each.revision === decision.revision) each.revision = revision;
  ownDecisions.write(decision.action === "undo" ? own : [...own, { item: decision.item, revision }]);
  await show(go);
  cameByDeciding = true;
}

async function decide(action) {
  const { item, revision, wording } = $("#item").dataset;
  try {
    await send({ item, revision: Number(revision), wording, action, changes: action === "edit" ? editedText() : {} });
    say(`${DONE[action]} U undoes it.`);
  } catch (error) {
    if (error.status !== 409) throw error;
    if (action === "edit") {
      Object.assign($("#item").dataset, { revision: error.details.revision, wording: error.details.wording });
      return mergeIn(error.details);
    }
    await show(location.href, { isNewEntry: false });
    throw new Error("This item was changed elsewhere meanwhile. Here it is as it stands; decide again.");
  }
}

// This tab's last decision; but that on the item in sight, if the user went to it.
async function undo() {
  const own = ownDecisions.read();
  const shown = $("#item[data-decided]")?.dataset;
  const last = shown && !(cameByDeciding && own.length) ? { item: shown.item, revision: Number(shown.revision) } : own.at(-1);
  if (!last) return say("Nothing to undo.");
  const place = own.findLastIndex((each) => each.item === last.item);
  if (place >= 0) ownDecisions.write(own.toSpliced(place, 1));
  try {
    await send({ ...last, action: "undo" });
  } catch (error) {
    throw error.status === 409 ? new Error("That item was changed elsewhere since, so nothing was undone.") : error;
  }
  say("Undone.");
}

const ACTIONS = {
  accept: () => alone(() => decide("accept")),
  discard: () => alone(() => decide("discard")),
  undo: () => alone(undo),
  edit: () => isBusy || setEditing(true),
  cancel: () => mayLeave() && ($("#conflict").hidden ? setEditing(false) : alone(() => show(location.href, { isNewEntry: false }))),
  keys: () => $("#keys").showModal(),
};

function onKey(event) {
  const key = ALIASES[event.key.toLowerCase()] ?? event.key.toLowerCase();
  if (event.isComposing || $("dialog[open]")) return;
  if (isEditing()) {
    if (key === "escape") ACTIONS.cancel();
    if (key === "enter" && (event.ctrlKey || event.metaKey)) $("#editor").requestSubmit();
    return;
  }
  if (event.target.matches("input, select")) return key === "escape" && event.target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !"jk".includes(key))) return;
  const control = $$("[data-key]").find((each) => each.dataset.key === key);
  if (!control && !["/", "u"].includes(key)) return;
  event.preventDefault();
  if (key === "/") $("#search").select();
  else if (key === "u") ACTIONS.undo();
  else control.click();
}

function onClick(event) {
  ACTIONS[event.target.closest("[data-do]")?.dataset.do]?.();
  const link = event.target.closest("main a[href]");
  if (link?.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (mayLeave()) alone(() => show(link.href));
}

function onSubmit(event) {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  if (event.target.id === "editor") alone(() => decide("edit"));
  else if (mayLeave()) alone(() => show(addressOf(event.target)));
}

export function startReview() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("change", followKey);
  document.addEventListener("submit", onSubmit);
  addEventListener("popstate", () => mayLeave() && alone(() => show(location.href, { isNewEntry: false })));
  addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
  settle();
}

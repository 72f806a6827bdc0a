// The form in which an item is edited. A field's name is its path in the item's text, such as "parts.0.answer".

import { $, $$ } from "./shared.js";

const fields = () => $$("#editor [name]");
const isRadio = (field) => field.type === "radio";
const isTouched = (field) => (isRadio(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);

export const isEditing = () => $("#editor")?.hidden === false;
export const hasUnsavedText = () => isEditing() && fields().some(isTouched);

export function setEditing(isOn) {
  $("#editor").hidden = $("#saving").hidden = !isOn;
  $("#shown").hidden = $("#deciding").hidden = isOn;
  if (!isOn) return $("#editor").reset();
  const first = $("#editor textarea");
  first.focus();
  first.setSelectionRange(first.value.length, first.value.length);
}

// Feedback says why an option is right or wrong, so it is cleared when that changes, and returns if it changes back.
export function followKey({ target }) {
  if (target.name !== "answer_index") return;
  for (const option of $$("#editor .option")) {
    const [radio, reason] = [$("input", option), $(".reason textarea", option)];
    if (isTouched(radio) && !isTouched(reason)) Object.assign(reason, { value: "", wasCleared: true });
    else if (!isTouched(radio) && reason.wasCleared) Object.assign(reason, { value: reason.value || reason.defaultValue, wasCleared: false });
  }
}

export function editedText() {
  const text = {};
  for (const field of fields().filter((field) => !isRadio(field) || field.checked)) {
    const path = field.name.split(".");
    const holder = path.slice(0, -1).reduce((outer, key, depth) => (outer[key] ??= depth ? {} : []), text);
    holder[path.at(-1)] = field.matches("textarea") ? field.value : Number(field.value);
  }
  return text;
}

// Fields that only the other side changed take its text. Where both changed one, its text is shown under ours.
export function mergeIn({ text, standing }) {
  for (const note of $$(".theirs")) note.remove();
  const keepsKey = fields().some((field) => isRadio(field) && isTouched(field));
  for (const field of fields()) {
    const theirs = field.name.split(".").reduce((outer, key) => outer?.[key], text)?.toString();
    if (theirs === undefined) continue;
    if (isRadio(field)) {
      if (!keepsKey) field.checked = field.defaultChecked = field.value === theirs;
      continue;
    }
    const ours = isTouched(field) ? field.value : theirs;
    if (theirs !== field.defaultValue && theirs !== ours) {
      const note = { className: "theirs notice warn text", textContent: `Saved meanwhile: ${theirs}` };
      field.after(Object.assign(document.createElement("span"), note));
    }
    field.defaultValue = theirs;
    field.value = ours;
  }
  const what = ["accepted", "edited", "discarded"].includes(standing) ? standing : "changed";
  $("#conflict").textContent = `This item was ${what} elsewhere while you typed. The form now holds both sets of changes. Check it, then save again.`;
  $("#conflict").hidden = false;
  $("#conflict").scrollIntoView({ block: "nearest" });
}

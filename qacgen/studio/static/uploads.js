// Files that are chosen or dropped. They go to the address of their picker, or else to that of the page's form.

import { $, addressOf, ask, complain, say } from "./shared.js";

const isPaper = () => $("#drop")?.elements.kind?.value === "paper";

async function upload(files, to) {
  if (files.length > 1 && !isPaper()) return say("Add one file at a time.", { failed: true });
  let go;
  for (const file of files) {
    say(`Reading ${file.name}. A long or scanned file takes some minutes.`, { seconds: 3600 });
    try {
      ({ go } = await (await ask(`${to}&${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file })).json());
    } catch (error) {
      return complain(go ? new Error(`${error.message}\nThe files before it were added. Reload to see them.`) : error);
    }
  }
  if (go) location.assign(go);
}

function startDrop(form) {
  const showFields = () => {
    if ($("#of-a-paper")) $("#of-a-paper").disabled = !isPaper();
    $("[data-upload]", form).multiple = isPaper();
  };
  form.addEventListener("change", showFields);
  addEventListener("pageshow", showFields);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      form.classList.toggle("is-over", kind === "dragover");
      if (kind === "drop") upload([...event.dataTransfer.files], addressOf(form));
    });
  }
}

export function startUploads() {
  if ($("#drop")) startDrop($("#drop"));
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-upload]")) return;
    upload([...target.files], target.dataset.upload || addressOf(target.form));
    target.value = "";
  });
}

// Keeps the estimate in step with the form. A run can start only from the choices that the estimate shows.

import { $, $$, complain, fieldsOf, follow, post } from "./shared.js";

export function startPlan(form) {
  const start = $("#start");
  let latest = 0;

  function choices() {
    const data = new FormData(form);
    return { ...fieldsOf(form), chapters: data.getAll("chapters"), formats: data.getAll("formats") };
  }

  async function estimate(turn) {
    try {
      const html = await (await post(form.dataset.estimate, choices())).text();
      if (turn !== latest) return;
      $("#estimate").innerHTML = html;
      start.disabled = false;
    } catch (error) {
      const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message });
      if (turn === latest) $("#estimate").replaceChildren(notice);
    }
  }

  function changed() {
    const turn = ++latest;
    start.disabled = true;
    setTimeout(() => turn === latest && estimate(turn), 250);
  }

  form.addEventListener("input", changed);
  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.tick) return;
    for (const box of $$("[name=chapters]", form)) box.checked = target.dataset.tick === "all";
    changed();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    start.disabled = true;
    try {
      await follow(post(form.action, choices()));
    } catch (error) {
      complain(error);
      start.disabled = false;
    }
  });
  changed();
}

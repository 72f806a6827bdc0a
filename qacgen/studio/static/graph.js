// The graph's picture: the topic under the pointer or in focus shows its own links, and arrow keys move between topics.

import { $$ } from "./shared.js";

export function startGraph(picture) {
  const topics = $$("[data-topic]", picture);
  const links = $$("[data-start]", picture);

  function light(topic) {
    const id = topic?.dataset.topic;
    const near = new Set([id]);
    for (const link of links) {
      const ends = [link.dataset.start, link.dataset.end];
      if (link.classList.toggle("is-lit", ends.includes(id))) ends.forEach((end) => near.add(end));
    }
    for (const each of topics) each.classList.toggle("is-lit", near.has(each.dataset.topic));
    picture.classList.toggle("has-lit", Boolean(topic));
  }

  function across(topic, side) {
    const distance = (other) => Math.abs(other.getBBox().y - topic.getBBox().y);
    return topics.filter((each) => each.dataset.side === side).sort((one, other) => distance(one) - distance(other))[0];
  }

  for (const kind of ["pointerover", "focusin"]) {
    picture.parentNode.addEventListener(kind, ({ target }) => light(target.closest("[data-topic]")));
  }
  for (const kind of ["pointerleave", "focusout"]) picture.parentNode.addEventListener(kind, () => light(null));
  picture.addEventListener("keydown", (event) => {
    const [topic, at] = [event.target, topics.indexOf(event.target)];
    const moves = { ArrowUp: topics[at - 1], ArrowDown: topics[at + 1], ArrowLeft: across(topic, "-1"), ArrowRight: across(topic, "1") };
    if (!moves[event.key] || event.altKey) return;
    event.preventDefault();
    moves[event.key].focus();
  });
}

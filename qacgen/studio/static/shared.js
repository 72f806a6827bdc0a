// Talking to the server and to the user. Text from either enters the page as text, or as the server's own HTML.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

let fading;

export function say(message, { failed = false, seconds = failed ? 12 : 3 } = {}) {
  const toast = $("#toast");
  toast.textContent = message;
  toast.className = failed ? "failed" : "";
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), seconds * 1000);
}

export const complain = (error) => say(error.message, { failed: true });

export async function ask(url, options) {
  let response;
  try {
    response = await fetch(url, options);
  } catch {
    throw new Error("The studio does not answer. Start it again with `qacgen studio`, then try once more.");
  }
  if (response.ok) return response;
  const isJson = response.headers.get("content-type")?.includes("json");
  const details = isJson ? await response.json() : { error: await response.text() };
  throw Object.assign(new Error(details.error), { status: response.status, details });
}

export const post = (url, value = {}) =>
  ask(url, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(value) });

export function showLocalTimes() {
  for (const time of $$("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

export const fetchPage = async (url) => new DOMParser().parseFromString(await (await ask(url)).text(), "text/html");

export function replaceView(page) {
  $("#view").replaceWith($("#view", page));
  showLocalTimes();
}

export function addressOf(form) {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  return `${form.getAttribute("action") ?? location.pathname}?${new URLSearchParams(filled)}`;
}

// An empty number is left out, since it is no number.
export function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].filter(([name, value]) => value || form.elements[name].type !== "number"));
}

export async function follow(request) {
  location.assign((await (await request).json()).go);
}

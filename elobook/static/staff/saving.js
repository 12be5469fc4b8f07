// Saves the round's rows one at a time, in the order typed, and puts the server's answer in each one's place.

export const form = document.getElementById("round");
export const boards = document.getElementById("boards");
const PARTS = ["white", "black", "result"];
const queue = [];

export const fieldOf = (row, part) => row.querySelector(`[name^="${part}-"]`);
export const isNew = (row) => Boolean(fieldOf(row, "white"));
const typedIn = (row) => PARTS.map((part) => fieldOf(row, part)?.value.trim() ?? "");

export function isUnsaved(row) {
  const [white, black, result] = typedIn(row);
  return Boolean(fieldOf(row, "result")) && Boolean(white || black || result !== row.dataset.saved);
}

// `since` is when the person began typing it. What was begun before the news of another's change must not overrule that.
export function save(row, since = performance.now()) {
  const typed = typedIn(row);
  const waiting = queue.findLast((each) => each.row === row);
  if (waiting ? waiting.typed.join() === typed.join() : !isUnsaved(row) && !row.matches(".faulty")) return;
  row.classList.add("saving");
  if (queue.push({ row, typed, since, day: form.day.value }) === 1) drain();
  form.dispatchEvent(new Event("progress"));
}

async function drain() {
  while (queue.length) {
    const { row, typed, since } = queue[0];
    if (!(row.overtakenAt > since)) {
      const answer = await post(queue[0]).catch(() => null);
      if (answer) update(row, answer, typed);
      else fail(row);
    }
    queue.shift();
    row.classList.toggle("saving", queue.some((each) => each.row === row));
    form.dispatchEvent(new Event("progress"));
  }
}

async function post({ row, typed, day }) {
  const body = new URLSearchParams({ one_row: "", day, csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
  body.set(`game-${row.dataset.row}`, fieldOf(row, "game").value);
  PARTS.forEach((part, at) => body.set(`${part}-${row.dataset.row}`, typed[at]));
  const response = await fetch(location.pathname, { method: "POST", body, redirect: "error", signal: AbortSignal.timeout(60_000) });
  if (!response.ok) return null;
  return Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content.querySelector(".board");
}

// The result's field stays in place, so that neither the focus nor a key typed meanwhile is lost.
function update(row, answer, sent) {
  const [result, answered] = [fieldOf(row, "result"), fieldOf(answer, "result")];
  const isRetyped = sent.at(-1) !== result?.value.trim();
  const focused = row.contains(document.activeElement) && document.activeElement;
  const kept = answered ? [".result", ...(isNew(answer) && isNew(row) ? [".white", ".black"] : [])] : [];
  row.className = answer.className;
  Object.assign(row.dataset, answer.dataset);
  row.querySelector(".faults")?.remove();
  row.append(...answer.querySelectorAll(".faults"));
  for (const part of [".white", ".black", ".result", ".more"]) {
    const [old, fresh] = [row, answer].map((each) => each.querySelector(part));
    if (!kept.includes(part)) old.replaceWith(fresh);
    else copyState(old.querySelector("input:last-child"), fresh.querySelector("input:last-child"));
  }
  if (!answered) return;
  if (row.matches(".overtaken")) row.overtakenAt = performance.now();
  fieldOf(row, "game").value = fieldOf(answer, "game").value;
  if (!isRetyped) result.value = answered.value;
  if (focused && !focused.isConnected) result.focus();
  if (!isRetyped && document.activeElement === result) result.select();
}

function copyState(field, from) {
  for (const name of ["aria-invalid", "aria-describedby", "aria-label"]) {
    if (from.hasAttribute(name)) field.setAttribute(name, from.getAttribute(name));
    else field.removeAttribute(name);
  }
}

function fail(row) {
  row.classList.add("faulty");
  row.querySelector(".faults")?.remove();
  row.append(Object.assign(document.createElement("p"), { className: "faults", role: "alert", textContent: form.dataset.failed }));
}

export const saving = () => queue.length;
export async function settled() {
  while (queue.length) await new Promise((done) => form.addEventListener("progress", done, { once: true }));
}

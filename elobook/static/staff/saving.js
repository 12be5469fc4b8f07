// Saves the round's rows one at a time, in the order typed, and puts the server's answer in each one's place.

export const form = document.getElementById("round");
export const boards = document.getElementById("boards");
const queue = [];

export const fieldOf = (row, part) => row.querySelector(`[name^="${part}-"]`);
export const isNew = (row) => Boolean(fieldOf(row, "white"));
const typedIn = (row) => ["white", "black", "result"].map((part) => fieldOf(row, part)?.value.trim() ?? "");

export function isUnsaved(row) {
  const [white, black, result] = typedIn(row);
  return Boolean(fieldOf(row, "result")) && Boolean(white || black || result !== row.dataset.saved);
}

export function save(row) {
  const isWanted = isUnsaved(row) || row.matches(".saving, .faulty");
  if (!isWanted || queue.lastIndexOf(row) > 0) return;
  if (row === queue[0] && row.sent === typedIn(row).join()) return;
  row.classList.add("saving");
  if (queue.push(row) === 1) drain();
  form.dispatchEvent(new Event("progress"));
}

async function drain() {
  while (queue.length) {
    const row = queue[0];
    row.sent = typedIn(row).join();
    const answer = await post(row).catch(() => null);
    queue.shift();
    if (answer) update(row, answer);
    else fail(row);
    row.classList.toggle("saving", queue.includes(row));
    form.dispatchEvent(new Event("progress"));
  }
}

async function post(row) {
  const body = new URLSearchParams({ one_row: "" });
  for (const field of [form.csrfmiddlewaretoken, form.day, ...row.querySelectorAll("input")]) body.set(field.name, field.value);
  const response = await fetch(location.pathname, { method: "POST", body, redirect: "error", signal: AbortSignal.timeout(60_000) });
  if (!response.ok) return null;
  return Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content.querySelector(".board");
}

// The result's field stays in place, so that neither the focus nor a key typed meanwhile is lost.
function update(row, answer) {
  const [result, answered] = [fieldOf(row, "result"), fieldOf(answer, "result")];
  const isRetyped = row.sent !== typedIn(row).join();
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
  // A key that was typed before the news of another's change came must not overrule that change.
  if (row.matches(".faulty") && queue.includes(row)) queue.splice(queue.indexOf(row), 1);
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

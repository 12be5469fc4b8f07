// Saves the round's rows one at a time, in the order typed, and puts the server's answer in each one's place.
// Only an answer says what is stored. A save without one may have arrived, so its row stays marked until one comes.

export const form = document.getElementById("round");
export const boards = document.getElementById("boards");
const PARTS = ["white", "black", "result"];
const PATIENCE_MS = 60_000;
const queue = [];

export const fieldOf = (row, part) => row.querySelector(`[name^="${part}-"]`);
export const isNew = (row) => Boolean(fieldOf(row, "white"));
export const saving = () => queue.length;
const typedIn = (row) => PARTS.map((part) => fieldOf(row, part)?.value.trim() ?? "");
const lastWaiting = (row) => queue.findLast((job) => job.row === row);
// A date that is half typed reads as none, and must not pass for that.
const typedDay = () => (form.day.validity.badInput ? "?" : form.day.value);

export function isUnsaved(row) {
  const [white, black, result] = typedIn(row);
  return Boolean(fieldOf(row, "result") && (white || black || result !== row.dataset.saved || row.unanswered));
}

// `since` is when the person began typing it. What was begun before the news of another's change must not overrule that.
export const save = (row, since = performance.now()) => enqueue({ row, wish: "save", typed: typedIn(row), day: typedDay(), since });
export const showStored = (row) => enqueue({ row, wish: "look", typed: typedIn(row), day: "" });

export function sendAgain() {
  for (const row of boards.querySelectorAll(".unanswered")) if (!lastWaiting(row)) enqueue(row.unanswered.at(-1));
}

export async function settled() {
  while (queue.length) await new Promise((done) => form.addEventListener("progress", done, { once: true }));
}

function enqueue(job) {
  const gist = (each) => each && JSON.stringify([each.wish, each.typed, each.day]);
  if (gist(lastWaiting(job.row)) === gist(job)) return;
  job.row.classList.add("saving");
  if (queue.push(job) === 1) drain();
  form.dispatchEvent(new Event("progress"));
}

async function drain() {
  while (queue.length) {
    const [job] = queue;
    if (!(job.row.overtakenAt > job.since)) await send(job).catch(() => fail(job, "no-answer"));
    queue.shift();
    job.row.classList.toggle("saving", Boolean(lastWaiting(job.row)));
    form.dispatchEvent(new Event("progress"));
  }
}

async function send(job) {
  const { row, wish, typed, day } = job;
  const body = new URLSearchParams({ one_row: wish, day, [`game-${row.dataset.row}`]: fieldOf(row, "game").value });
  PARTS.forEach((part, at) => body.set(`${part}-${row.dataset.row}`, typed[at]));
  for (const lost of row.unanswered ?? []) if (lost.wish === "save") body.append("unanswered", lost.typed.at(-1));
  // Signing in again changes the token, so it is taken from the cookie and not from the page.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const headers = { "X-CSRFToken": token, "X-Requested-With": "fetch" };
  const response = await fetch(location.pathname, { method: "POST", body, headers, redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.type === "opaqueredirect" || response.status === 403) return fail(job, "signed-out");
  const answer = Object.assign(document.createElement("template"), { innerHTML: await response.text() }).content.querySelector(".board");
  if (answer) update(row, answer, typed);
  else fail(job, "no-answer");
}

// The result's field stays in place, so that neither the focus nor a key typed meanwhile is lost.
function update(row, answer, sent) {
  const [result, answered] = [fieldOf(row, "result"), fieldOf(answer, "result")];
  const isRetyped = sent.at(-1) !== result?.value.trim();
  const focused = row.contains(document.activeElement) && document.activeElement;
  const kept = answered ? [".result", ...(isNew(answer) && isNew(row) ? [".white", ".black"] : [])] : [];
  // A pairing that is typed a second time is the same game, and is shown once.
  for (const twin of boards.querySelectorAll(`[data-key="${answer.dataset.key || "none"}"]`)) if (twin !== row) twin.remove();
  row.unanswered = null;
  row.className = answer.className;
  Object.assign(row.dataset, answer.dataset);
  showFaults(row, answer.querySelectorAll(".faults"));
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

function fail(job, message) {
  const { row } = job;
  if (!fieldOf(row, "result")) return; // an earlier answer has locked it
  row.unanswered = [...new Set(row.unanswered).add(job)];
  row.classList.add("faulty", "unanswered");
  showFaults(row, [document.getElementById(message).content.cloneNode(true)]);
}

function showFaults(row, faults) {
  row.querySelector(".faults")?.remove();
  row.append(...faults);
}

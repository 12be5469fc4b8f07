// The round screen's keys: one key a result, and the focus moves on.

import { wordsOf } from "./picker.js";
import { boards, fieldOf, form, isNew, isUnsaved, save, saving, settled } from "./saving.js";

const ONE_KEY = /^[105=½+wbx]$/i;
// What the same keys type in the Russian layout.
const LATIN = { ц: "w", и: "b", ч: "x", п: "g" };
// Someone who writes a result out, as 1-0 or 0.5, has moved on after its first character and is taken back.
const WRITES_ON = /^[-:/.,]$/;
const WRITTEN_OUT = /^(1[-:]0|0[-:][01]|(½|=|1\/2|0[.,]5)[-:](½|=|1\/2|0[.,]5)|\+\/?-|-\/?[-+]|w-l|l-w|d-d)$/i;
const WRITING_PAUSE_MS = 2000;
const element = (id) => document.getElementById(id);
const rowOf = (node) => node.closest?.(".board");
let lastKey = null, lastKeyAt = 0;

function focusOn(row) {
  const field = row && (isNew(row) && !fieldOf(row, "white").value ? fieldOf(row, "white") : fieldOf(row, "result"));
  field?.focus();
  field?.select();
  return Boolean(field);
}

function step(row, direction) {
  while ((row = row[direction])) if (focusOn(row)) return true;
  return false;
}

function unpaired() {
  const seats = (row) => +row.dataset.seats || (isNew(row) && ["white", "black"].filter((side) => fieldOf(row, side).value).length);
  return [...boards.children].reduce((left, row) => left - seats(row), element("entrants").options.length);
}

function addEmptyRow() {
  const html = element("empty-board").innerHTML.replaceAll("__row__", boards.children.length + 1);
  boards.insertAdjacentHTML("beforeend", html);
}

function saveAndMoveOn(row, since) {
  save(row, since);
  if (!row.nextElementSibling && unpaired() > 0 && (!isNew(row) || isUnsaved(row))) addEmptyRow();
  if (!step(row, "nextElementSibling")) (element("onward") ?? fieldOf(row, "result")).focus();
}

function showProgress() {
  const games = boards.querySelectorAll('.board:not([data-seats="0"])').length;
  element("results").textContent = `${boards.querySelectorAll('.board:not([data-saved=""])').length} / ${games}`;
  for (const [id, count] of Object.entries({ unpaired: unpaired(), saving: saving(), faulty: boards.querySelectorAll(".faulty").length })) {
    element(id).textContent = count;
    element(id).parentElement.hidden = count <= 0;
  }
}

function goTo(text) {
  const typed = wordsOf(text);
  const names = (row) => [...row.querySelectorAll(".who")].map((who) => wordsOf(who.textContent));
  const fits = /^\d+$/.test(text)
    ? (row) => row.dataset.row === text
    : (row) => names(row).some((words) => typed.every((part) => words.some((word) => word.startsWith(part))));
  const row = typed.length && [...boards.children].find(fits);
  element("go-to").ariaInvalid = !row;
  if (row && !focusOn(row)) row.scrollIntoView();
}

function onCharacter(event) {
  const { target: field, data } = event;
  const key = LATIN[data?.toLowerCase()] ?? data;
  const isFresh = field.name?.startsWith("result-") && field.selectionEnd - field.selectionStart === field.value.length;
  if (!isFresh || event.inputType !== "insertText") return;
  lastKeyAt = event.timeStamp;
  if (key.toLowerCase() === "g") {
    element("go-to").focus();
    element("go-to").select();
  } else if (ONE_KEY.test(key)) {
    field.value = key;
    saveAndMoveOn(rowOf(field));
    lastKey = { field, key };
  } else return;
  event.preventDefault();
}

function writeOn(event, key) {
  if (!lastKey || !key || key === "Shift") return;
  const { field, key: first } = lastKey;
  lastKey = null;
  if (!WRITES_ON.test(key) || event.timeStamp - lastKeyAt > WRITING_PAUSE_MS) return;
  event.preventDefault();
  field.focus();
  field.value = first + key;
  field.setSelectionRange(2, 2);
  saveIfWrittenOut(field);
}

function saveIfWrittenOut(field) {
  if (field.name.startsWith("result-") && WRITTEN_OUT.test(field.value)) saveAndMoveOn(rowOf(field), lastKeyAt);
}

function onKey(event) {
  const { target: field, key } = event;
  const row = rowOf(field);
  if (event.defaultPrevented || field.tagName !== "INPUT" || event.ctrlKey || event.metaKey || event.altKey) return;
  const isResult = field.name.startsWith("result-");
  if (key === "Enter" && field.id === "go-to") goTo(field.value.trim());
  else if (key === "Enter" && !row) focusOn(firstOpenRow());
  else if (key === "Enter" && isResult) saveAndMoveOn(row);
  else if (key === "Enter") nextField(field);
  else if (row && key === "ArrowDown") step(row, "nextElementSibling");
  else if (row && key === "ArrowUp") step(row, "previousElementSibling");
  else if (isResult && key === "Delete") {
    field.value = "";
    if (!isNew(row)) save(row);
  } else if (isResult && key === "Escape") {
    field.value = row.dataset.saved;
    field.select();
    if (!isNew(row)) save(row);
  } else return;
  event.preventDefault();
}

function nextField(field) {
  const next = fieldOf(rowOf(field), field.name.startsWith("white-") ? "black" : "result");
  next.focus();
  next.select();
}

function firstOpenRow() {
  return boards.querySelector(".faulty") ?? boards.querySelector('[data-saved=""]');
}

function start() {
  for (const each of form.querySelectorAll("[data-scripted]")) each.hidden = false;
  element("save").hidden = true;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("progress", showProgress);
  form.addEventListener("keydown", (event) => event.key !== "Unidentified" && writeOn(event, event.key), true);
  form.addEventListener("keydown", onKey);
  boards.addEventListener("beforeinput", (event) => (writeOn(event, event.data), event.defaultPrevented || onCharacter(event)));
  boards.addEventListener("input", ({ target }) => saveIfWrittenOut(target));
  boards.addEventListener("picked", ({ target }) => nextField(target));
  boards.addEventListener("click", ({ target }) => target.name?.startsWith("result-") && target.select());
  boards.addEventListener("focusout", ({ target, relatedTarget }) => {
    // A refused row is sent again only on purpose: merely passing through must not overrule anyone.
    const row = rowOf(target);
    if (row && !row.contains(relatedTarget) && !row.matches(".faulty") && isUnsaved(row) && document.hasFocus()) save(row);
  });
  form.day.addEventListener("blur", () => form.day.value && boards.querySelectorAll(".undated").forEach((row) => save(row)));
  form.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (!link || !saving()) return;
    event.preventDefault();
    await settled();
    if (!focusOn(boards.querySelector(".faulty"))) location.assign(link.href);
  });
  addEventListener("beforeunload", (event) => (saving() || [...boards.children].some(isUnsaved)) && event.preventDefault());
  showProgress();
  if (firstOpenRow() && form.day.closest("[data-needed]") && !form.day.value) form.day.focus();
  else focusOn(firstOpenRow());
}

if (form?.day) start();

// The round screen's keys: one key a result, and the focus moves on.

import { wordsOf } from "./picker.js";
import { boards, fieldOf, form, isNew, isUnsaved, save, saving, sendAgain, settled, showStored } from "./saving.js";

const ONE_KEY = /^[105=½+wbx]$/i;
// What the same keys type in the Russian layout.
const LATIN = { ц: "w", и: "b", ч: "x", п: "g" };
// Someone who writes a result out, as 1-0 or 0.5, has moved on after its first character and is taken back.
const WRITES_ON = /^[-:/.,]$/;
const WRITTEN_OUT = /^(1[-:]0|0[-:][01]|(½|=|1\/2|0[.,]5)[-:](½|=|1\/2|0[.,]5)|\+\/?-|-\/?[-+]|w-l|l-w|d-d)$/i;
const WRITING_PAUSE_MS = 2000;
const element = (id) => document.getElementById(id);
const rowOf = (node) => node.closest?.(".board");
const isResult = (field) => field.name?.startsWith("result-");
// The result that the last key completed, until the next key. And the field in which one is half written.
let completed = null, beganAt = 0, halfWritten = null;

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
  const html = element("empty-board").innerHTML.replaceAll("__row__", +boards.lastElementChild.dataset.row + 1);
  boards.insertAdjacentHTML("beforeend", html);
}

// After the last board the focus rests on the count, where no key does harm.
function saveAndMoveOn(row, since) {
  halfWritten = null;
  save(row, since);
  if (!row.nextElementSibling && unpaired() > 0) addEmptyRow();
  if (!step(row, "nextElementSibling")) element("progress").focus();
}

function showProgress() {
  const games = boards.querySelectorAll('.board:not([data-seats="0"])').length;
  element("results").textContent = `${boards.querySelectorAll('.board:not([data-saved=""])').length} / ${games}`;
  for (const [id, count] of Object.entries({ unpaired: unpaired(), saving: saving(), faulty: boards.querySelectorAll(".faulty").length })) {
    element(id).textContent = count;
    element(id).parentElement.hidden = count <= 0;
  }
  element("send-again").hidden = !boards.querySelector(".unanswered");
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

// Typing replaces the whole result, wherever the caret is, unless it goes on with one that is half written.
function onCharacter(event) {
  const { target: field, data, inputType } = event;
  if (!isResult(field) || !inputType.startsWith("insert")) return;
  if (field !== halfWritten) field.select();
  if (inputType !== "insertText" || field.selectionEnd - field.selectionStart < field.value.length) return;
  const key = LATIN[data.toLowerCase()] ?? data;
  beganAt = event.timeStamp;
  if (key.toLowerCase() === "g") {
    element("go-to").focus();
    element("go-to").select();
  } else if (ONE_KEY.test(key)) {
    field.value = key;
    saveAndMoveOn(rowOf(field));
    completed = { field, key };
  } else return;
  event.preventDefault();
}

// The key after a result may still belong to it: the rest of "1-0", or the Enter that one presses after a name.
function afterResult(event, next) {
  if (!completed || !next || next === "Shift") return;
  const { field, key } = completed;
  completed = null;
  if (next === "Enter") event.preventDefault();
  if (!key || !WRITES_ON.test(next) || event.timeStamp - beganAt > WRITING_PAUSE_MS) return;
  event.preventDefault();
  field.focus();
  field.value = key + next;
  field.setSelectionRange(2, 2);
  onWriting(field);
}

function onWriting(field) {
  if (!isResult(field)) return;
  halfWritten = field;
  if (!WRITTEN_OUT.test(field.value)) return;
  saveAndMoveOn(rowOf(field), beganAt);
  completed = { field };
}

function onKey(event) {
  const { target: field, key } = event;
  const row = rowOf(field);
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "ArrowUp" && field.id === "progress") focusOn(boards.lastElementChild) || step(boards.lastElementChild, "previousElementSibling");
  else if (field.tagName !== "INPUT") return;
  else if (key === "Enter" && field.id === "go-to") goTo(field.value.trim());
  else if (key === "Enter" && !row) focusOn(firstOpenRow());
  else if (key === "Enter") onEnter(row, field);
  else if (row && key === "ArrowDown") step(row, "nextElementSibling");
  else if (row && key === "ArrowUp") step(row, "previousElementSibling");
  else if (isResult(field) && key === "Delete") clear(row);
  else if (isResult(field) && key === "Escape") {
    field.value = row.dataset.saved;
    field.select();
    showStored(row);
  } else return;
  event.preventDefault();
}

// Enter never passes over a board, so one too many puts no result on the wrong one.
function onEnter(row, field) {
  if (!isUnsaved(row) && !row.matches(".faulty")) return;
  if (isResult(field)) saveAndMoveOn(row);
  else nextField(field);
}

function clear(row) {
  fieldOf(row, "result").value = "";
  if (!isNew(row) || row.matches(".saving, .unanswered")) save(row);
}

function nextField(field) {
  const next = fieldOf(rowOf(field), field.name.startsWith("white-") ? "black" : "result");
  next.focus();
  next.select();
}

function firstOpenRow() {
  return boards.querySelector(".faulty") ?? boards.querySelector('[data-saved=""]');
}

// A phone's number keyboard has no letters, so the board in hand gets a button for each result.
function attachPad(pad) {
  boards.addEventListener("focusin", ({ target }) => isResult(target) && rowOf(target).append(pad));
  pad.addEventListener("mousedown", (event) => event.preventDefault());
  pad.addEventListener("click", ({ target }) => {
    const row = rowOf(pad);
    if (target.tagName !== "BUTTON" || !fieldOf(row, "result")) return;
    if (!target.value) return clear(row);
    fieldOf(row, "result").value = target.value;
    saveAndMoveOn(row);
  });
}

function start() {
  for (const each of form.querySelectorAll("[data-scripted]")) each.hidden = false;
  element("save").hidden = true;
  attachPad(element("pad").content.firstElementChild);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("progress", showProgress);
  form.addEventListener("keydown", (event) => event.key !== "Unidentified" && afterResult(event, event.key), true);
  form.addEventListener("keydown", onKey);
  form.addEventListener("keydown", ({ key }) => key === "Enter" && sendAgain());
  form.addEventListener("focusin", () => (completed = null));
  element("send-again").addEventListener("click", sendAgain);
  for (const comingBack of ["focus", "online"]) addEventListener(comingBack, sendAgain);
  boards.addEventListener("beforeinput", (event) => (afterResult(event, event.data), event.defaultPrevented || onCharacter(event)));
  boards.addEventListener("input", ({ target }) => onWriting(target));
  boards.addEventListener("picked", ({ target }) => nextField(target));
  boards.addEventListener("click", ({ target }) => isResult(target) && target.select());
  boards.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (!document.hasFocus()) return;
    // A refused row is sent again only on purpose: merely passing through must not overrule anyone.
    const row = rowOf(target), isMeant = target === halfWritten || !row.matches(".faulty");
    halfWritten = null;
    if (!row.contains(relatedTarget) && isMeant && isUnsaved(row)) save(row);
  });
  form.day.addEventListener("blur", () => boards.querySelectorAll(".undated").forEach((row) => save(row)));
  form.addEventListener("click", async (event) => {
    const link = event.target.closest("a:not([target])");
    if (!link || !saving()) return;
    event.preventDefault();
    await settled();
    if (!focusOn(boards.querySelector(".faulty"))) location.assign(link.href);
  });
  addEventListener("beforeunload", (event) => (saving() || boards.querySelector(".faulty") || [...boards.children].some(isUnsaved)) && event.preventDefault());
  showProgress();
  if (firstOpenRow() && form.day.closest("[data-needed]") && !form.day.value) form.day.focus();
  else focusOn(firstOpenRow());
}

if (form?.day) start();

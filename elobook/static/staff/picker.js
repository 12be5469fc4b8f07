// Suggests players in every field with `data-players`, which is the address to ask, or "#id" of a datalist.
// Enter takes the marked suggestion, and the field then sends a "picked" event. Every form works without this.

const PAUSE_MS = 80;
const MOST = 8;
const list = Object.assign(document.createElement("ul"), { id: "suggestions", className: "suggestions", role: "listbox", hidden: true });
(document.querySelector("main") ?? document.body).append(list);
let field, players = [], marked = -1, timer, asked = 0, isStale = false, takesNext = false;

export const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

async function find(source, text) {
  if (!source.startsWith("#")) return (await (await fetch(`${source}?${new URLSearchParams({ q: text })}`)).json()).players;
  const typed = wordsOf(text);
  const fits = /^\d+$/.test(text)
    ? (option) => option.value.startsWith(`${text}. `)
    : (option) => typed.every((part) => (option.words ??= wordsOf(option.value)).some((word) => word.startsWith(part)));
  const found = [...document.querySelector(source).options].filter(fits).slice(0, MOST);
  return found.map(({ value }) => ({ text: value, details: "", is_meant: found.length === 1 || value.endsWith(`(${text})`) }));
}

function mark(place) {
  marked = place;
  [...list.children].forEach((option, at) => (option.ariaSelected = at === place));
  if (place < 0) field.removeAttribute("aria-activedescendant");
  else field.setAttribute("aria-activedescendant", list.children[place].id);
}

function close() {
  clearTimeout(timer);
  asked++;
  players = [];
  list.hidden = true;
  isStale = takesNext = false;
  if (field) field.ariaExpanded = false;
  if (field) mark(-1);
}

function take(player) {
  field.value = player.text;
  close();
  field.dispatchEvent(new Event("picked", { bubbles: true }));
  if ("submits" in field.dataset) field.form.requestSubmit();
}

function optionFor(player, place) {
  const option = Object.assign(document.createElement("li"), { id: `suggestion-${place}`, role: "option" });
  option.append(player.text, Object.assign(document.createElement("small"), { textContent: player.details }));
  if (players.length) option.addEventListener("click", () => take(player));
  return option;
}

async function suggest() {
  const mine = ++asked;
  const found = await find(field.dataset.players, field.value.trim()).catch(() => null);
  if (mine !== asked) return;
  if (!found) return close();
  // Where there is a choice or a slip, nobody is marked: one Enter too many must not put a result on someone else.
  const sure = found.find((player) => player.is_meant);
  if (takesNext && sure) return take(sure);
  players = found;
  isStale = takesNext = false;
  list.replaceChildren(...(found.length ? found : [{ text: field.dataset.none ?? "", details: "" }]).map(optionFor));
  const box = field.getBoundingClientRect();
  list.hidden = false;
  list.style.minWidth = `${box.width}px`;
  list.style.top = `${box.bottom + scrollY}px`;
  list.style.left = `${Math.max(0, Math.min(box.left, innerWidth - list.offsetWidth - 8)) + scrollX}px`;
  field.ariaExpanded = true;
  mark(found.indexOf(sure));
}

function attendTo(target) {
  if (!target.dataset?.players) return;
  field = Object.assign(target, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
  field.setAttribute("aria-controls", list.id);
  list.ariaLabel = field.ariaLabel ?? field.labels[0]?.textContent;
}

attendTo(document.activeElement);
document.addEventListener("focusin", ({ target }) => attendTo(target));
document.addEventListener("focusout", close);
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.players) return;
  field = target;
  if (!field.value.trim()) return close();
  clearTimeout(timer);
  asked++;
  isStale = true;
  if (field.dataset.players.startsWith("#")) suggest();
  else timer = setTimeout(suggest, PAUSE_MS);
});
document.addEventListener("keydown", (event) => {
  if (event.target !== field) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && players.length) mark(marked < 0 && step < 0 ? players.length - 1 : (marked + step + players.length) % players.length);
  else if (event.key === "Enter" && isStale) takesNext = true;
  else if (event.key === "Enter" && marked >= 0) take(players[marked]);
  else if (event.key === "Enter" && players.length) list.animate({ translate: ["-4px", "4px", "0"] }, 150);
  else if (event.key === "Escape" && !list.hidden) close();
  else return;
  event.preventDefault();
}, true);
// Keeps the focus in the field, whose loss would remove the option before its click.
list.addEventListener("mousedown", (event) => event.preventDefault());

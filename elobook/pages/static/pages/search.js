// Suggests players as one types. Every form works without this.
// A choice opens the player's page or, where the field has `data-fill`, puts the player's id in it.

const PAUSE_MS = 100;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function suggestIn(field, number) {
  const label = field.getAttribute("aria-label") ?? field.labels[0].textContent;
  const list = element("ul", { id: `suggestions-${number}`, class: "suggestions", role: "listbox", "aria-label": label });
  const wrapper = element("div", { class: "suggesting" });
  const hadFocus = document.activeElement === field;
  field.replaceWith(wrapper);
  wrapper.append(field, list);
  if (hadFocus) field.focus();
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  const fills = "fill" in field.dataset;
  let players = [], active = -1, timer, latest = 0;

  function show(options) {
    list.replaceChildren(...options);
    list.hidden = !options.length;
    field.setAttribute("aria-expanded", !list.hidden);
  }

  function close() {
    clearTimeout(timer);
    latest++;
    players = [];
    show([]);
    highlight(-1);
  }

  function highlight(place) {
    active = place;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === place));
    if (place < 0) field.removeAttribute("aria-activedescendant");
    else field.setAttribute("aria-activedescendant", list.children[place].id);
  }

  function choose(player) {
    close();
    if (fills) field.value = `${player.name} #${player.id}`;
    else location.assign(player.url);
  }

  async function ask(text) {
    const asked = ++latest;
    const found = await fetch(`${field.dataset.suggest}?${new URLSearchParams({ q: text })}`)
      .then((response) => response.json())
      .catch(() => null);
    if (asked !== latest) return;
    if (!found) return close();
    // The arrow keys may have marked a player while this answer was on its way.
    const marked = players[active]?.id;
    players = found.players;
    const options = players.map((player, at) => {
      const option = element("li", { id: `${list.id}-${at}`, role: "option" }, player.name, element("small", {}, player.details));
      option.addEventListener("click", () => choose(player));
      return option;
    });
    show(options.length ? options : [element("li", { role: "option", "aria-disabled": true }, field.dataset.none)]);
    highlight(players.findIndex((player) => player.id === marked));
  }

  field.addEventListener("input", () => {
    const text = field.value.trim();
    const isRating = fills && /^\d+$/.test(text);
    clearTimeout(timer);
    highlight(-1);
    if (text.length < 2 || isRating) close();
    else timer = setTimeout(ask, PAUSE_MS, text);
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" && players.length) highlight((active + 1) % players.length);
    else if (event.key === "ArrowUp" && players.length) highlight((active < 1 ? players.length : active) - 1);
    else if (event.key === "Enter" && active >= 0) choose(players[active]);
    else if (event.key === "Escape" && !list.hidden) close();
    else return;
    event.preventDefault();
  });
  field.addEventListener("blur", close);
  // Keeps the focus in the field, whose blur would remove the option before its click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  close();
}

document.querySelectorAll("[data-suggest]").forEach(suggestIn);

// Enter goes on to the match's next field, as it does on the round screen. Only a button saves.

const form = document.getElementById("match");
const stops = [...form.querySelectorAll("input:not([type=hidden]), button")];
const goOn = (field) => stops[stops.indexOf(field) + 1].focus();

form.addEventListener("picked", ({ target }) => goOn(target));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.defaultPrevented || event.target.matches("button, a")) return;
  event.preventDefault();
  if (event.target.tagName === "INPUT") goOn(event.target);
});

// Unlike a round, a match is saved as a whole, so leaving the page would lose it.
let isUnsaved = Boolean(form.querySelector("[role=alert]"));
form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

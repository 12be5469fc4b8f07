// Keeps the worked example in step with the settings, and a spare row under the table of Ks.

const form = document.getElementById("rules");
const rows = form.querySelector("#k-table tbody");
const PAUSE = 200;
let timer, asking;

async function showExample() {
  asking?.abort();
  asking = new AbortController();
  const settings = new URLSearchParams(new FormData(form));
  settings.delete("csrfmiddlewaretoken");
  const example = document.getElementById("example");
  try {
    const answer = await fetch(`${form.dataset.example}?${settings}`, { signal: asking.signal, redirect: "error" });
    if (!answer.ok) throw new Error(answer.statusText);
    example.innerHTML = await answer.text();
    example.classList.remove("outdated");
  } catch {
    // It stays faded, until the next change or the preview brings a new one.
  }
}

form.addEventListener("input", (event) => {
  if (rows.lastElementChild.contains(event.target)) {
    const spare = rows.appendChild(rows.lastElementChild.cloneNode(true));
    for (const cell of spare.querySelectorAll("input")) cell.value = "";
  }
  document.getElementById("example").classList.add("outdated");
  clearTimeout(timer);
  timer = setTimeout(showExample, PAUSE);
});

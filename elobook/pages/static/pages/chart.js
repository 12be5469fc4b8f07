// Writes out the points of a chart under a finger, the mouse or the arrow keys. A phone shows no tooltips.

function makeReadable(chart) {
  const drawing = chart.querySelector("svg");
  const series = [...drawing.querySelectorAll("g")].map((group) => [...group.querySelectorAll("circle, rect")]);
  const reading = document.createElement("p");
  reading.className = "reading";
  reading.setAttribute("aria-live", "polite");
  drawing.after(reading);
  drawing.tabIndex = 0;
  let place;

  const centre = (point) => {
    const box = point.getBoundingClientRect();
    return Math.round(box.left + box.width / 2 - drawing.getBoundingClientRect().left);
  };
  const places = () => [...new Set(series.flat().map(centre))].sort((one, other) => one - other);

  function read(at) {
    place = at;
    const lines = [];
    for (const points of series) {
      const here = points.findLast((point) => centre(point) === at);
      for (const point of points) point.classList.toggle("read", point === here);
      if (here) lines.push([here.parentNode.dataset.name, here.textContent].filter(Boolean).join(" · "));
    }
    reading.textContent = lines.join("\n");
  }

  function readNearest(event) {
    const x = event.clientX - drawing.getBoundingClientRect().left;
    read(places().sort((one, other) => Math.abs(one - x) - Math.abs(other - x))[0]);
  }

  drawing.addEventListener("pointerdown", readNearest);
  drawing.addEventListener("pointermove", readNearest);
  drawing.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = places();
    read(place === undefined ? all.at(-1) : (all[all.indexOf(place) + step] ?? place));
  });
}

document.querySelectorAll(".chart").forEach(makeReadable);

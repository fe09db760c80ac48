const shelves = document.querySelector("#shelves");

const boxes = Array.from({ length: 37 }, (_, index) => ({
  width: 60 + ((index * index * 31 + index * 17) % 233),
  fragile: index % 5 === 2,
  tall: index % 7 === 3,
}));

document.querySelector("#arrange").addEventListener("click", () => {
  shelves.className = document.querySelector("#size").value;
  shelves.replaceChildren(...boxes.map(draw));

  const places = [...shelves.children].map((box) => box.getBoundingClientRect());
  const tops = new Set(places.map(({ top }) => top));
  const last = places.filter(({ top }) => top === Math.max(...tops));
  const free = Math.round(
    shelves.getBoundingClientRect().right - Math.max(...last.map(({ right }) => right)),
  );
  document.querySelector("#summary").textContent = `${tops.size} shelves, with ${free} mm free on the last.`;
});

function draw({ width, fragile, tall }) {
  const box = document.createElement("div");
  box.classList.add("box");
  box.classList.toggle("fragile", fragile);
  box.classList.toggle("tall", tall);
  box.style.width = `${width}px`;
  return box;
}

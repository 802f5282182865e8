// Searches the tables, and hides what the chosen generation lacks. Both choices live in the URL.
const box = document.getElementById("filter");
const menu = document.getElementById("generation");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const rows = all("section tbody tr:not(.heading)").map((row) => {
  const copy = row.cloneNode(true);
  for (const part of all(".hits, .unsearched", copy)) part.remove();
  const text = (cells) => cells.map((cell) => cell.textContent.toLowerCase()).join(" ");
  const hits = all(".hits a", row).map((link) => ({ link, name: text([link]) }));
  return { row, hits, text: text([...copy.cells]), name: text(all(".name", copy)) };
});

function exists(element) {
  const gens = element.dataset.gens;
  return !menu?.value || gens === undefined || gens.split(" ").includes(menu.value);
}

// A row matches by its own text, or by a field or label. Its name can narrow those: "release_mem sel".
function search(words) {
  for (const { row, hits, text, name } of rows) {
    for (const hit of hits) {
      const matches = words.some((word) => hit.name.includes(word));
      const others = words.every((word) => hit.name.includes(word) || name.includes(word));
      hit.link.hidden = !(matches && others && exists(hit.link));
    }
    const matches = words.every((word) => text.includes(word)) || hits.some((hit) => !hit.link.hidden);
    row.hidden = !(matches && exists(row));
  }
  for (const group of all("section, section tbody")) {
    group.hidden = all("tbody tr:not(.heading)", group).every((row) => row.hidden);
  }
  if (box) document.getElementById("nothing").hidden = !words.length || rows.some(({ row }) => !row.hidden);
}

function showGeneration() {
  for (const element of all("[data-gens]:not(tr, a)")) element.hidden = !exists(element);
  for (const notice of all(".absent")) notice.hidden ||= !menu.value;
  for (const diagram of all("details.layout")) diagram.open ||= menu.value && !diagram.hidden;
  for (const link of all("a[href*='.html']:not([href^='../'])")) {
    const [, page, anchor] = link.getAttribute("href").match(/^([^?#]*)[^#]*(.*)$/);
    link.setAttribute("href", page + (menu.value ? `?gen=${menu.value}` : "") + anchor);
  }
}

function update() {
  search((box?.value ?? "").toLowerCase().split(/\s+/).filter(Boolean));
  const choices = Object.entries({ gen: menu?.value, find: box?.value }).filter(([, value]) => value);
  const url = new URL(location);
  url.search = new URLSearchParams(choices);
  history.replaceState(null, "", url);
}

// A name has a row for each of its definitions, and the first may be hidden.
function showTarget() {
  const named = rows.map(({ row }) => row).filter((row) => row.dataset.name);
  for (const row of named) row.classList.toggle("target", `#${row.dataset.name}` === location.hash);
  document.querySelector(".target:not([hidden])")?.scrollIntoView({ block: "center" });
}

const query = new URLSearchParams(location.search);
if (menu) {
  menu.hidden = false;
  menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.value === query.get("gen")));
  menu.addEventListener("change", () => {
    showGeneration();
    update();
  });
  showGeneration();
}
if (box) {
  box.hidden = false;
  box.value = query.get("find") ?? "";
  box.addEventListener("input", update);
}
update();
addEventListener("hashchange", showTarget);
addEventListener("load", showTarget);

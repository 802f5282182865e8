// Hides the rows that lack any of the words in the filter box.
const box = document.getElementById("filter");
if (box) {
  box.hidden = false;
  box.addEventListener("input", () => {
    const words = box.value.toLowerCase().split(/\s+/);
    for (const section of document.querySelectorAll("section")) {
      const rows = [...section.querySelectorAll("tbody tr")];
      for (const row of rows) {
        const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
        row.hidden = !words.every((word) => text.includes(word));
      }
      section.hidden = rows.every((row) => row.hidden);
    }
  });
}

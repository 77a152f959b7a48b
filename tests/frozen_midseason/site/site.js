// Sorts tables. Every page reads the same without it.
for (const table of document.querySelectorAll("table.sortable")) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const rows = [...table.tBodies[0].rows];
      const numeric = rows.every((row) => "sort" in row.cells[column].dataset);
      const before = head.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : numeric;
      const compare = (a, b) => (numeric ? a.dataset.sort - b.dataset.sort : a.textContent.localeCompare(b.textContent));
      rows.sort((a, b) => compare(a.cells[column], b.cells[column]) * (descending ? -1 : 1));
      table.tBodies[0].append(...rows);
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", descending ? "descending" : "ascending");
    });
  });
}

// Sorts tables. Every page reads the same without it.
for (const table of document.querySelectorAll("table.sortable")) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    addButton(head).addEventListener("click", () => {
      const rows = [...table.tBodies[0].rows];
      const numeric = rows.every((row) => "sort" in row.cells[column].dataset);
      const before = head.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : numeric;
      const compare = (a, b) => (numeric ? a.dataset.sort - b.dataset.sort : a.textContent.localeCompare(b.textContent));
      // A figure that was never measured has an empty key, and comes last in either direction.
      const unknown = rows.filter((row) => row.cells[column].dataset.sort === "");
      const known = rows.filter((row) => !unknown.includes(row));
      known.sort((a, b) => compare(a.cells[column], b.cells[column]) * (descending ? -1 : 1));
      table.tBodies[0].append(...known, ...unknown);
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", descending ? "descending" : "ascending");
    });
  });
}

// A button can't hold a link, so a heading that has one gets its button beside it.
function addButton(head) {
  const button = document.createElement("button");
  const link = head.querySelector("a");
  if (link) {
    button.className = "arrow";
    button.setAttribute("aria-label", `Sort by ${link.textContent}`);
  } else {
    button.append(...head.childNodes);
  }
  head.append(button);
  return button;
}

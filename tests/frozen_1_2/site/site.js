// Sorts tables, and spares the keyboard needless stops. Every page reads the same without it.
for (const table of document.querySelectorAll("table.sortable")) {
  // Each sort starts from this order, so that equal rows never depend on the sort before.
  const rows = [...table.tBodies[0].rows];
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    if (rows.length < 2 || head.matches(".wide")) return;
    addButton(head).addEventListener("click", () => {
      const numeric = rows.every((row) => "sort" in row.cells[column].dataset);
      const before = head.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : numeric;
      table.tBodies[0].append(...sorted(rows, column, numeric, descending));
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", descending ? "descending" : "ascending");
    });
  });
}

// A figure that was never measured has an empty key, and comes last in either direction.
function sorted(rows, column, numeric, descending) {
  const compare = (a, b) => (numeric ? a.dataset.sort - b.dataset.sort : a.textContent.localeCompare(b.textContent));
  const unknown = rows.filter((row) => row.cells[column].dataset.sort === "");
  const known = rows.filter((row) => !unknown.includes(row));
  known.sort((a, b) => compare(a.cells[column], b.cells[column]) * (descending ? -1 : 1));
  return [...known, ...unknown];
}

// A box takes the focus only while it has something to scroll.
const watcher = new ResizeObserver((boxes) => {
  for (const { target: box } of boxes) {
    const scrolls = box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
});
document.querySelectorAll("[tabindex='0'], .question.long").forEach((box) => watcher.observe(box));

// A button can't hold a link, so a heading that has one gets its button beside it.
function addButton(head) {
  const button = document.createElement("button");
  const link = head.querySelector("a");
  if (link) {
    button.className = "arrow";
    button.setAttribute("aria-label", `Sort by ${link.textContent}`);
    link.after(button);
  } else {
    button.append(...head.childNodes);
    head.append(button);
  }
  return button;
}

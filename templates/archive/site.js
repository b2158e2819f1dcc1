// Search and sortable tables. Every page can be read without them.
(() => {
  "use strict";

  const MOST_RESULTS = 60;
  const PLAIN = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i", ß: "ss" };

  const fold = (text) =>
    text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\p{M}'’.]/gu, "")
      .replace(/[øłđæœıß]/g, (letter) => PLAIN[letter])
      .replace(/[-\s]+/g, " ")
      .trim();

  function element(tag, text) {
    const made = document.createElement(tag);
    made.textContent = text;
    return made;
  }

  // Whole words come first, then the starts of words, then anything that holds the letters.
  function matches(entries, query) {
    const words = fold(query).split(" ");
    const holds = (entry, before, after) =>
      words.every((word) => entry.key.includes(before + word + after));
    const rank = (entry) => holds(entry, " ", " ") + holds(entry, " ", "");
    return entries.filter((entry) => holds(entry, "", "")).sort((a, b) => rank(b) - rank(a));
  }

  function search(list) {
    const box = document.querySelector("input[name=q]");
    const status = document.getElementById("search-status");
    const entries = window.ARCHIVE_NAMES.map(([name, about, page, also]) => ({
      name,
      about,
      page,
      key: ` ${fold(name)} ${fold(also)} `,
    }));
    const show = () => {
      const query = box.value.trim();
      const found = query ? matches(entries, query) : [];
      list.replaceChildren(
        ...found.slice(0, MOST_RESULTS).map(({ name, about, page }) => {
          const item = document.createElement("li");
          item.append(Object.assign(element("a", name), { href: page }), element("small", about));
          return item;
        }),
      );
      const cut = found.length > MOST_RESULTS ? ` These are the first ${MOST_RESULTS}.` : "";
      status.textContent = !query
        ? "Type a name, or part of one, in the box above."
        : `${found.length || "Nothing"} found for “${query}”.${cut}`;
    };
    // The address follows the typing, so that Back returns to the search as it was left.
    const remember = () => history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
    box.value = new URLSearchParams(location.search).get("q") ?? "";
    box.addEventListener("input", () => {
      show();
      remember();
    });
    box.focus();
    show();
  }

  function sortBy(table, head) {
    const body = table.tBodies[0];
    // A cell may give a key to sort by in place of its words, such as the rank of a skill.
    const text = (row) => row.cells[head.cellIndex].dataset.key ?? row.cells[head.cellIndex].textContent.trim();
    const unknown = [...body.rows].filter((row) => text(row) === "–");
    const rows = [...body.rows].filter((row) => text(row) !== "–");
    const counts = rows.every((row) => !Number.isNaN(parseFloat(text(row))));
    const was = head.getAttribute("aria-sort");
    const falling = was ? was === "ascending" : counts;
    const rising = (a, b) =>
      (counts && parseFloat(text(a)) - parseFloat(text(b))) ||
      text(a).localeCompare(text(b), undefined, { numeric: true });
    body.append(...rows.sort((a, b) => (falling ? rising(b, a) : rising(a, b))), ...unknown);
    for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", falling ? "descending" : "ascending");
  }

  for (const table of document.querySelectorAll("table[data-sortable]")) {
    for (const head of table.tHead.querySelectorAll("th")) {
      const button = document.createElement("button");
      button.append(...head.childNodes);
      button.addEventListener("click", () => sortBy(table, head));
      head.append(button);
    }
  }

  const results = document.getElementById("search-results");
  if (results) search(results);
})();

// Steps through a finished game: by its buttons, its slider, its list of moves or the arrow keys.
(function () {
  "use strict";
  const viewer = document.querySelector(".straba");
  if (!viewer) return;
  const frames = JSON.parse(viewer.dataset.frames).map(
    ([number, side, move, by, text, homeScore, awayScore, home, away]) =>
      ({ number, side, move, by, text, homeScore, awayScore, home, away }));
  const clubs = JSON.parse(viewer.dataset.clubs);
  const slider = viewer.querySelector("input");
  const list = viewer.querySelector(".moves");
  const movers = {
    "stand-in": " (stand-in)",
    "time-out": " (stand-in, on a time-out)",
    conditional: " (conditional)",
  };
  let shown = 0;

  function centre(square) {
    return `${"abcdefghijk".indexOf(square[0]) + 0.5} ${19.5 - parseInt(square.slice(1), 10)}`;
  }

  function placePieces(frame) {
    for (const side of ["home", "away"]) {
      const squares = frame[side].split(" ");
      viewer.querySelectorAll(`.piece.${side}`).forEach((piece, place) => {
        piece.setAttribute("transform", `translate(${centre(squares[place])})`);
        piece.classList.toggle("carrier", squares[place].endsWith("*"));
      });
    }
  }

  function drawTrail(frame) {
    const squares = frame.move.match(/[a-k]\d+/g) || [];
    if (frame.move.endsWith("!")) squares.push(frame.side === 0 ? "f18" : "f2");
    const trail = viewer.querySelector(".trail");
    trail.setAttribute("d", squares.length ? `M${squares.map(centre).join("L")}` : "");
    trail.classList.toggle("ball-only", !frame.move.includes("-"));
  }

  function caption(frame) {
    const club = clubs[frame.side];
    const what = frame.move
      ? `Move ${frame.number}, ${club}${movers[frame.by] || ""}: ${frame.move}`
        + (frame.text ? `, ${frame.text}` : "")
      : `${club} ${frame.text}`;
    const ending = frame === frames.at(-1) ? ` ${list.querySelector(".ending").textContent}` : "";
    return `${clubs[0]} ${frame.homeScore}, ${clubs[1]} ${frame.awayScore}. ${what}.${ending}`;
  }

  function markInList() {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const entry = list.querySelector(`[data-frame="${shown}"]`);
    entry.setAttribute("aria-current", "step");
    const below = entry.offsetTop - list.scrollTop;
    if (below < 0 || below > list.clientHeight - entry.offsetHeight) {
      list.scrollTop = entry.offsetTop - list.clientHeight / 2;
    }
  }

  function show(place) {
    shown = Math.max(0, Math.min(frames.length - 1, place));
    const frame = frames[shown];
    placePieces(frame);
    drawTrail(frame);
    markInList();
    viewer.querySelector(".caption").textContent = caption(frame);
    viewer.querySelector("svg").setAttribute(
      "aria-label", `The board. ${clubs[0]}: ${frame.home}. ${clubs[1]}: ${frame.away}.`);
    if (frame === frames.at(-1)) list.scrollTop = list.scrollHeight;
    slider.value = shown;
  }

  function nextEvent() {
    const found = frames.findIndex((frame, place) => place > shown && frame.move && frame.text);
    return found < 0 ? frames.length : found;
  }

  viewer.addEventListener("click", (event) => {
    const target = event.target.closest("[data-step], [data-frame]");
    if (!target) return;
    const steps = { first: 0, back: shown - 1, next: shown + 1, event: nextEvent(), last: Infinity };
    show(steps[target.dataset.step] ?? Number(target.dataset.frame));
  });
  slider.addEventListener("input", () => show(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input");
    if (step && !taken) show(shown + step);
  });

  viewer.classList.add("live");
  viewer.querySelector(".controls").hidden = false;
  show(0);
})();

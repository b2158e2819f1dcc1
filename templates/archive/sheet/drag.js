// Dragging an element with `data-drag` on to one with `data-drop`. Taps can do all that this does.

const DRAG_AFTER_PIXELS = 8;
const HOLD_MILLISECONDS = 250;
const SCROLLING_EDGE = 90;

/** A finger drags once it has rested or gone sideways, so that a swipe still scrolls the page. */
function enableDragging(onDrop) {
  let press = null;

  function targetAt({ clientX, clientY }) {
    return document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");
  }

  function lift(event) {
    if (!press.ghost) {
      press.ghost = el("div.ghost", { "aria-hidden": true }, press.source.dataset.name);
      document.body.append(press.ghost);
      press.scroller = setInterval(() => scrollBy(0, press.scroll), 16);
    }
    press.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    press.scroll = 0;
  }

  function follow(event) {
    clearTimeout(press.holding);
    lift(event);
    if (event.clientY < SCROLLING_EDGE) press.scroll = -10;
    if (event.clientY > innerHeight - SCROLLING_EDGE) press.scroll = 10;
    document.querySelector(".over")?.classList.remove("over");
    targetAt(event)?.classList.add("over");
  }

  function release() {
    clearTimeout(press?.holding);
    clearInterval(press?.scroller);
    press?.ghost?.remove();
    document.querySelector(".over")?.classList.remove("over");
    press = null;
  }

  addEventListener("pointerdown", (event) => {
    release();
    const source = event.target.closest("[data-drag]");
    if (!source || event.button !== 0) return;
    press = { source, start: event, holding: setTimeout(() => lift(event), HOLD_MILLISECONDS) };
  });
  addEventListener("pointermove", (event) => {
    if (!press) return;
    const across = Math.abs(event.clientX - press.start.clientX);
    const down = Math.abs(event.clientY - press.start.clientY);
    if (!press.ghost && Math.max(across, down) < DRAG_AFTER_PIXELS) return;
    if (press.ghost || event.pointerType === "mouse" || across > down) follow(event);
    else release();
  });
  addEventListener("pointerup", (event) => {
    const source = press?.ghost && press.source;
    const target = source && targetAt(event);
    release();
    if (target && target !== source) onDrop(source.dataset.drag, target.dataset.drop);
  });
  addEventListener("pointercancel", release);
  addEventListener("touchmove", (event) => press?.ghost && event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => press && event.preventDefault());
}

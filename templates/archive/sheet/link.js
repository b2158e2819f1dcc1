// Reading what the link carries. gm/service/outbound/sheet_link.py writes it.

const LINK_ENDING = ".gm1";
const UNESCAPED = { Z0: "Z", Z1: "+", Z2: "/" };

class LinkFault extends Error {}

async function readLink(fragment, game) {
  if (!fragment) {
    throw new LinkFault("This page opens from the link in your letter or receipt, which brings your club with it.");
  }
  if (!window.DecompressionStream) {
    throw new LinkFault("This browser is too old to read the link. Use a newer one, or reply to your letter.");
  }
  let carried;
  try {
    // A link that was copied from a quoted mail has the breaks and quote marks in it.
    const text = decodeURIComponent(fragment).replace(/[\s>]/g, "");
    const packed = text.slice(0, text.indexOf(LINK_ENDING)).replace(/Z[012]/g, (pair) => UNESCAPED[pair]);
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    // The format ends in a checksum, so this fails on any link that is cut or altered.
    carried = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
    carried.checksum = bytes.slice(-4).join(".");
  } catch {
    throw new LinkFault(
      "This link is cut short or damaged. Tap it in the letter itself, or copy all of it. " +
      "You can also give your orders by replying to the letter.");
  }
  if (carried.game !== game) throw new LinkFault("This link is for another league. Use the one in your latest letter.");
  return carried;
}

/** The week's deadline. The site may know that it was put back after the letter was written. */
function deadlineOf(link, site) {
  const seconds = same(link.week, site.week) ? Math.max(link.deadline, site.deadline) : link.deadline;
  return seconds ? new Date(seconds * 1000) : null;
}

function weekHasPassed(link, site) {
  const played = (site.week[0] - link.week[0] || site.week[1] - link.week[1]) > 0;
  const deadline = deadlineOf(link, site);
  return played || (deadline !== null && deadline < new Date());
}

// The manager's changes, kept in this browser over a reload. The secret is never stored.

class Draft {
  /** `orders` are those in force when the link was made. */
  constructor(link, orders) {
    this.key = `sheet ${location.pathname} ${link.club}`;
    this.checksum = link.checksum;
    this.earlier = [];
    this.startFrom(orders);
    try {
      const kept = JSON.parse(localStorage.getItem(this.key));
      if (kept?.checksum === this.checksum) Object.assign(this, kept);
    } catch {
      // A browser that refuses storage loses only the draft, which `keep` reports.
    }
  }

  startFrom(orders) {
    /** What the league is taken to hold. The mail is the difference between this and `orders`. */
    this.base = orders;
    this.orders = structuredClone(orders);
    /** Orders that were handed to a mail program, until the manager says whether they went. */
    this.handedOver = null;
  }

  change(edit) {
    const before = structuredClone(this.orders);
    edit(this.orders);
    if (!same(before, this.orders)) this.earlier.push(before);
  }

  undo() {
    this.orders = this.earlier.pop() ?? structuredClone(this.base);
  }

  /** Gives whether it could be kept. */
  keep() {
    const { checksum, base, orders, handedOver } = this;
    try {
      localStorage.setItem(this.key, JSON.stringify({ checksum, base, orders, handedOver }));
      return true;
    } catch {
      return false;
    }
  }
}

"""Many leagues of 18 fall due at once, on PostgreSQL, for one daemon and then for two. Linux only.

python -m benchmarks.many_leagues [--leagues 1000] [--daemons 1 2]

Every club has a manager, who has sent a full set of orders. The mail goes to Postfix's smtp-sink,
which counts it: a sink written in Python would take a core from the daemons.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import func, select

from benchmarks.managers import CLUBS, advice, found_with_managers
from benchmarks.measure import Figures, cpu_so_far, peak_megabytes, yardstick
from gm.league.orders.lines import number_lines
from gm.mail.transport.settings import Server
from gm.service.home import Home, create_home
from gm.service.open_week import OpenWeek
from gm.service.turns import deadlines
from gm.store.tables import Outgoing, Turn
from tests.servers.daemon import serving, until
from tests.servers.dovecot import dovecot_server
from tests.servers.loopback import HOST, free_port, toml_table
from tests.servers.postgres import postgres_server
from tests.support import ADMIN, LEAGUE

PATIENCE = 3600


@contextmanager
def counting_sink():
    """The `[smtp]` table that reaches it, and a function that says how much mail it has taken."""
    port, as_nobody = free_port(), ["-u", "nobody"] if os.getuid() == 0 else []
    command = ["/usr/sbin/smtp-sink", "-c", *as_nobody, f"{HOST}:{port}", "10"]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stdout=log) as sink:

        def taken():
            counts = re.findall(rb"mesg=(\d+)\r", Path(log.name).read_bytes()[-200:])
            return int(counts[-1]) if counts else 0

        try:
            yield toml_table("smtp", Server(HOST, port, "none")), taken
        finally:
            sink.terminate()


def give_orders_and_fall_due(home, slug):
    orders = advice(home, slug)
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        for club, lines in orders.items():
            week.submit(tx, club, number_lines(lines), tx.now, "mail")
    deadlines.move_deadline(home, slug, "now")


def _for_some(folder, step, slugs):
    with closing(Home(folder)) as home:
        for slug in slugs:
            step(home, slug)


def for_each_league(folder, slugs, step):
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(_for_some, folder, step), [slugs[::2], slugs[1::2]]))


def serve(folder, daemons, messages, taken):
    """Seconds from starting the daemons to the last message, and each one's CPU seconds and MB."""
    before, started = taken(), time.monotonic()
    with ExitStack() as stack:
        running = [stack.enter_context(serving(folder)) for _ in range(daemons)]
        until(lambda: time.sleep(0.5) or taken() - before >= messages, PATIENCE)
        seconds = time.monotonic() - started
        costs = [(cpu_so_far(one.process.pid), peak_megabytes(one.process.pid)) for one in running]
    for one in running:
        assert "ERROR" not in one.log, one.log
    assert taken() - before == messages, "a message was sent twice"
    return seconds, costs


def check_once_each(folder, leagues, weeks):
    with closing(Home(folder)) as home, home.read() as tx:
        assert tx.db.scalar(select(func.count()).where(Turn.week > 0)) == leagues * weeks
        sent = select(func.count()).where(Outgoing.kind == "report", Outgoing.status == "sent")
        assert tx.db.scalars(sent.group_by(Outgoing.recipient)).all() == [weeks] * leagues * CLUBS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--leagues", type=int, default=1000)
    parser.add_argument("--daemons", type=int, nargs="+", default=[1, 2], help="for each week")
    options, figures = parser.parse_args(), Figures()
    slugs = [f"league{number}" for number in range(options.leagues)]
    with (
        tempfile.TemporaryDirectory() as name,
        postgres_server() as cluster,
        dovecot_server() as box,
        counting_sink() as (smtp, taken),
    ):
        folder = Path(name)
        settings = (
            f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\ndatabase = "{cluster.new_database()}"\n'
            f'archive_url = "https://example.org/leagues"\n{box.toml()}\n{smtp}'
        )
        create_home(folder, settings).close()
        for_each_league(folder, slugs, found_with_managers)
        for week, daemons in enumerate(options.daemons, 1):
            for_each_league(folder, slugs, give_orders_and_fall_due)
            seconds, costs = serve(folder, daemons, len(slugs) * (CLUBS + 1), taken)
            check_once_each(folder, len(slugs), week)
            figures.add(f"{daemons} daemon(s): seconds", seconds, high=0.6 * len(slugs))
            for cpu, megabytes in costs:
                figures.add(f"  MB of a daemon that took {cpu:.0f} CPU s", megabytes, high=300)
            print(f"  load {os.getloadavg()[0]:.1f}, yardstick {yardstick():.3f} s", flush=True)
    figures.finish()


if __name__ == "__main__":
    main()

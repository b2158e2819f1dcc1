"""How long a manager waits: from a reply's arrival in Dovecot to its receipt at the SMTP server.

python -m benchmarks.receipts [--replies 25]

The real daemon runs with its default settings, so without IDLE it would look every 30 seconds.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path
from queue import Queue

from benchmarks.managers import found
from benchmarks.measure import Figures
from gm.service.home import create_home
from tests.servers.daemon import serving
from tests.servers.dovecot import dovecot_server
from tests.servers.smtp import smtp_server
from tests.support import LEAGUE, PAT, Mail, message


def waits(replies):
    sent, dice = Queue(), random.Random(1)
    with (
        tempfile.TemporaryDirectory() as name,
        dovecot_server() as box,
        smtp_server("starttls", login=True, on_message=sent.put) as sink,
    ):
        settings = f'address = "{LEAGUE}"\nanswers_per_hour = 1000\n{box.toml()}{sink.toml()}'
        home = create_home(Path(name), settings)
        found(home, "south", 1, 12, {"WOM": [PAT]})
        home.close()
        with serving(Path(name)):
            welcome = Mail(sent.get(timeout=90).raw)
            for number in range(replies):
                time.sleep(dice.uniform(0.5, 2.5))
                raw = message(PAT, f"TRAIN 8 +{number % 4 + 1}", welcome)
                began = time.monotonic()
                box.deliver(PAT, raw)
                receipt = sent.get(timeout=90)
                yield time.monotonic() - began
                assert Mail(receipt.raw).message["In-Reply-To"] == Mail(raw).message["Message-ID"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replies", type=int, default=25)
    seconds, figures = list(waits(parser.parse_args().replies)), Figures()
    figures.add("median seconds to a receipt", round(statistics.median(seconds), 2), high=3)
    figures.add("longest", round(max(seconds), 2))
    figures.add("load average", round(os.getloadavg()[0], 1))
    figures.finish()


if __name__ == "__main__":
    main()

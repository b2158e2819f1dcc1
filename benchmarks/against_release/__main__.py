"""This checkout's speed, as ratios to an earlier release's. Linux only.

python -m benchmarks.against_release [mail] [match] [archive]

The two do the same work in turns, so that a machine whose speed swings slows both alike. Each
founds its leagues from its own `sparf` preset, and sends the letters that it sends by default.
"""

import argparse
from pathlib import Path
from statistics import fmean

from benchmarks.against_release.commands import ARCHIVE, MATCH, archive, match
from benchmarks.against_release.mail import REPLY, STORED, TURN, mail
from benchmarks.against_release.release import CHECKOUT, old_and_new
from benchmarks.measure import Figures

RELEASE_1_0 = "b5eafc0"
WORKLOADS = {"mail": mail, "match": match, "archive": archive}
TARGETS = {TURN: 0.8, REPLY: 0.8, STORED: 0.6, ARCHIVE: 0.6, MATCH: 1.05}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("workloads", nargs="*", default=list(WORKLOADS), help=", ".join(WORKLOADS))
    add("--commit", default=RELEASE_1_0, help="the earlier release")
    add("--rounds", type=int, default=20, help="turns that each release takes")
    add("--leagues", type=int, default=2, help="that play by mail")
    add("--lines", type=int, help="orders in a reply; by default a full set of about 38")
    add("--full-letters", action="store_true", help="this checkout's managers send REPORT FULL")
    add("--seasons", type=int, default=20, help="in the archive")
    kept = CHECKOUT / ".venv" / "releases"
    add("--folder", type=Path, default=kept, help="keeps the release and the archives' leagues")
    return parser.parse_args()


def main():
    options, figures = arguments(), Figures()
    with old_and_new(options.commit, options.folder) as releases:
        for workload in options.workloads:
            for name, measured in WORKLOADS[workload](releases, options).items():
                old, new = (measured[release.name] for release in releases)
                ratios = [after / before for before, after in zip(old, new, strict=True)]
                figures.add(f"{name}: ratio", sum(new) / sum(old), high=TARGETS[name])
                spread = f"rounds gave {min(ratios):.2f} to {max(ratios):.2f}"
                print(f"  {fmean(new):.4g} against {fmean(old):.4g}; {spread}", flush=True)
    figures.finish()


if __name__ == "__main__":
    main()

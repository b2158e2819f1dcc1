"""The homes that release 1.0 left in flight, unpacked for a test."""

import json
import shutil
import tarfile
from pathlib import Path

import psycopg

from tests.formats.in_flight.game_master import GameMaster

IN_FLIGHT = Path(__file__).parents[1] / "1.0-in-flight"
ON_POSTGRESQL = ("sparf", "straba")


class OldHome:
    """With a `cluster`, it is the one that 1.0 kept on PostgreSQL."""

    def __init__(self, game, folder, cluster=None):
        engine = "postgresql" if cluster else "sqlite"
        with tarfile.open(IN_FLIGHT / f"{game}-{engine}.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        self.game, self.files, self.folder = game, folder, folder / "home"
        self.record = json.loads((folder / "record.json").read_text())
        self.master = GameMaster(self.folder, self.record["moment"])
        self.database = self.folder / "gm.sqlite"
        if cluster:
            self.database = cluster.new_database()
            dump = (folder / "dump.sql").read_text().splitlines()
            with psycopg.connect(self.database) as connection:
                connection.execute("\n".join(line for line in dump if not line.startswith("\\")))
            with (self.folder / "gm.toml").open("a") as settings:
                settings.write(f'database = "{self.database}"\n')

    def backup(self):
        """The backup that 1.0 made, zipped again."""
        return shutil.make_archive(self.files / "backup", "zip", self.files / "backup")

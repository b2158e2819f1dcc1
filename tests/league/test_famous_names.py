from gm.league import player_name
from gm.league.rosters import fictional_names
from gm.league.rosters.famous_names import STAND_INS
from gm.service.turns.verify import verify

EVERY_NUMBER = range(95_000)


def test_only_the_famous_are_renamed_and_all_names_still_differ(monkeypatch):
    names = [player_name(number, 7) for number in EVERY_NUMBER]
    monkeypatch.setattr(fictional_names, "STAND_INS", {})
    before = [player_name(number, 7) for number in EVERY_NUMBER]
    changed = {old: new for old, new in zip(before, names, strict=True) if old != new}
    assert "Goran Dragic" in changed
    assert changed.items() <= STAND_INS.items()
    assert STAND_INS.keys().isdisjoint(names)
    assert len(set(names)) == len(names)


def test_each_famous_name_is_one_that_the_lists_could_spell():
    for name in STAND_INS:
        given, family = name.split()
        assert given in fictional_names._GIVEN, name
        assert family in fictional_names._SURNAMES, name
    assert len(set(STAND_INS.values())) == len(STAND_INS)


def test_a_league_whose_recruit_was_given_a_famous_name_still_verifies(office, monkeypatch):
    def naming(name):
        def named(number, salt):
            first.setdefault("recruit", number)
            return name if number == first["recruit"] else player_name(number, salt)

        monkeypatch.setattr("gm.games.sparf.players.squads.player_name", named)

    first = {}
    office.found(clubs=2, options={"preseason_weeks": 0, "rounds": 1, "finals": "none"})
    naming("Goran Dragic")
    office.play()
    naming(STAND_INS["Goran Dragic"])
    assert verify(office.home.database, "south").difference is None
    naming("Someone Else")
    assert "the state that it left" in verify(office.home.database, "south").difference

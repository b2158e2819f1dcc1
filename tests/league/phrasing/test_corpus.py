"""Every line of cases.tsv and the mended ones of friends.tsv, read as at the terminal."""

from pathlib import Path

import pytest

from benchmarks.typed_lines import LEAGUES, Checker, found_leagues, read_cases

CASES = list(read_cases(Path(__file__).with_name("cases.tsv")))
CASES += [x for x in read_cases(Path(__file__).with_name("friends.tsv")) if x.note == "mended"]


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    home = found_leagues(tmp_path_factory.mktemp("leagues"))
    yield Checker(home)
    home.close()


def right_verdicts(case):
    if case.note == "mended":
        return ["meant, taken", "meant, offered", "chat, left alone", "chat, offered"]
    if case.meant:
        return ["meant, offered" if case.note == "offered" else "meant, taken"]
    return ["chat, left alone", "chat, offered"] if case.note == "either" else ["chat, left alone"]


@pytest.mark.parametrize("league", LEAGUES)
def test_each_line_is_taken_offered_or_left_alone(checker, league):
    judged = [(case, *checker.judge(case)) for case in CASES if case.league == league]
    wrong = [
        f"{case.typed!r}: {verdict}: {orders}"
        for case, verdict, orders in judged
        if verdict not in right_verdicts(case)
    ]
    assert judged
    assert not wrong, "\n".join(wrong)

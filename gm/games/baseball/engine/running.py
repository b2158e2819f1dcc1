"""The running game: holding, leads, steals, pick-offs, passed balls and extra bases."""

from gm.games.baseball.engine.chances import (
    CONCEDE_FROM,
    PICK_OFF_FROM,
    WILD_THROW,
    advance_chance,
    block_chance,
    limit_chance,
    steal_chance,
    up_to,
)
from gm.games.baseball.engine.diamond import Diamond, Runner
from gm.games.baseball.orders.plan import (
    BASES,
    FIRST,
    HOME,
    SECOND,
    THIRD,
    USUAL_HOLD,
    USUAL_SEND,
    USUAL_STEAL,
    Rule,
)
from gm.games.baseball.players.cards import span

CATCHERS_X = 36
"""One appearance in this many, with runners on, starts with a check for a passed ball."""


def before_the_pitch(game: Diamond) -> None:
    """Play the running game: the defence declares, and again after each runner who goes."""
    if game.bases and game.luck.die(CATCHERS_X) == 1:
        _passed_ball(game, max(game.bases), game.luck.die(20), "catcher's X")
    while game.live:
        declare(game)
        if not any(try_steal(game, base) for base in (THIRD, SECOND, FIRST) if base in game.bases):
            break


def declare(game: Diamond) -> None:
    """Set holds and infield. A hold needs an open base ahead, and on third a line for third."""
    side = game.fielding
    for base, runner in game.bases.items():
        rules = [
            rule
            for rule in side.rules.get("HOLD") or (USUAL_HOLD,)
            if rule.covers(runner.man.card, base) and (base != THIRD or rule.base)
        ]
        rule = game.first_match(side, rules) if base + 1 not in game.bases else None
        runner.held = rule is not None and rule.yes
        if rule:
            side.used[rule.text, "applied"] += 1
        game.seen["hold"] += runner.held
        _renew_lead_try(game, runner)
    threat = THIRD in game.bases and game.outs < 2
    rule = game.first_match(side, side.rules.get("INFIELD", ())) if threat else None
    game.infield_in = rule is not None and rule.yes
    if rule:
        side.used[rule.text, "applied"] += 1


def _against(game: Diamond, runner: Runner) -> tuple[int, int, bool]:
    return game.fielding.pitcher.card.hold, game.fielding.catcher.arm, runner.held


def _renew_lead_try(game: Diamond, runner: Runner) -> None:
    if runner.tried is None:
        return
    hold, arm, held = now = _against(game, runner)
    reasons = {
        "lead try renewed by a pitcher": hold > runner.tried[0],
        "lead try renewed by a catcher": arm > runner.tried[1],
        "lead try renewed by release": runner.tried[2] and not held,
    }
    game.seen.update(reason for reason, holds in reasons.items() if holds)
    runner.tried = None if any(reasons.values()) else now


def _chance(game: Diamond, base: int, *, lead: bool) -> int:
    runner = game.bases[base]
    hold, arm, held = _against(game, runner)
    return steal_chance(runner.man.card.steal, base + 1, arm, hold, held=held, lead=lead)


def try_steal(game: Diamond, base: int) -> bool:
    """Run if the plan says so. Gives whether anybody moved or was put out."""
    runner, side = game.bases[base], game.batting
    card, rules = runner.man.card, side.rules.get("STEAL") or (USUAL_STEAL,)
    rule = game.first_match(side, (rule for rule in rules if rule.covers(card, base + 1)))
    if rule is None or base + 1 in game.bases or _chance(game, base, lead=True) < rule.least:
        return False
    regardless = base == FIRST and _chance(game, base, lead=False) >= rule.no_lead
    hopeful = card.steal.lead or (card.steal.star and not runner.held) or regardless
    if runner.tried is not None:
        game.seen["lead try already spent"] += 1
    elif hopeful and (_odd_die(game, base, rule) or _lead_dice(game, base, rule)):
        return True
    if regardless:
        game.seen["steal without a lead"] += 1
        _steal(game, base, rule, "no lead", lead=False)
    return regardless


def _odd_die(game: Diamond, base: int, rule: Rule) -> bool:
    """Roll for a passed ball or pick-off throw on a 6. Gives whether it ended the attempt."""
    if game.luck.die() < 6:
        return False
    game.seen["odd die 6"] += 1
    man, roll = game.bases[base].man, game.luck.die(20)
    if _passed_ball(game, base, roll, "odd die 6"):
        game.batting.used[rule.text, "passed ball"] += 1
        return True
    if roll < PICK_OFF_FROM:
        return False
    chance, back = limit_chance(man.card.steal.second), game.luck.die(20)
    attempt = f"pick-off throw to {BASES[base]} (odd die 6, then {roll})"
    if back <= chance:
        game.seen["pick-off check survived"] += 1
        game.note(man, "pick-off", attempt, up_to(chance), str(back), "back safely")
        return False
    game.seen["picked off on the check"] += 1
    game.note(man, "pick-off", attempt, up_to(chance), str(back), "picked off", -1)
    _caught(game, base, rule, "picked off")
    return True


def _lead_dice(game: Diamond, base: int, rule: Rule) -> bool:
    """Roll for a lead; a good one commits the runner. False if he is still on his base."""
    runner = game.bases[base]
    rating = runner.man.card.steal
    if rating.star and not runner.held:
        game.seen["automatic lead"] += 1
        _steal(game, base, rule, "automatic lead", lead=True)
        return True
    total = game.luck.die() + game.luck.die()
    if total in rating.lead:
        game.seen["good lead"] += 1
        _steal(game, base, rule, f"lead on {total}", lead=True)
        return True
    roll = (f"try for a lead at {BASES[base]}", span(rating.lead), str(total))
    if total in rating.picked:
        game.seen["picked off on the lead dice"] += 1
        game.note(runner.man, "pick-off", *roll, "picked off", -1)
        _caught(game, base, rule, "picked off")
        return True
    game.seen["no lead"] += 1
    game.note(runner.man, "lead", *roll, "no lead")
    game.batting.used[rule.text, "no lead"] += 1
    runner.tried = _against(game, runner)
    return False


def _caught(game: Diamond, base: int, rule: Rule, how: str) -> None:
    """Put a runner out as caught stealing, which is how a pick-off is scored too."""
    game.bases[base].man.counts["CS"] += 1
    game.batting.used[rule.text, how] += 1
    game.out(base)


def _steal(game: Diamond, base: int, rule: Rule, start: str, *, lead: bool) -> None:
    runner, target, chance = game.bases[base], base + 1, _chance(game, base, lead=lead)
    trailers = [at for at in (SECOND, FIRST) if rule.double and at < base and at in game.bases]
    steal = f"steal of {BASES[target]}"
    game.seen[steal] += 1
    if runner.held:
        game.seen["held steal"] += 1
        start = f"held, {start}"
    told = f"double {steal} ({start})" if trailers else f"{steal} ({start})"
    if _conceded(game, chance):
        safe, roll = True, 0
        game.note(runner.man, "steal", told, up_to(chance), "", "conceded", 1)
    else:
        safe, roll = _throw(game, runner, "steal", told, target, chance)
    if safe:
        runner.man.counts["SB"] += 1
        game.batting.used[rule.text, "stolen"] += 1
        game.move(base)
    else:
        _caught(game, base, rule, "caught")
    if game.live:
        for at in trailers:
            game.seen["double steal"] += 1
            game.bases[at].man.counts["SB"] += safe
            game.move(at)
    game.tell(runner.man, "steal of home")
    if safe and target != HOME and 0 < roll <= WILD_THROW:
        _t_factor(game, runner)


def _conceded(game: Diamond, chance: int) -> bool:
    side = game.fielding
    rule = game.first_match(side, side.rules.get("CONCEDE", ())) if chance >= CONCEDE_FROM else None
    if rule is None:
        return False
    side.used[rule.text, "applied"] += 1
    game.seen["conceded"] += rule.yes
    return rule.yes


def _throw(
    game: Diamond, runner: Runner, kind: str, attempt: str, target: int, chance: int
) -> tuple[bool, int]:
    """Whether he is safe, and the roll. At home, the closest two rolls go to the catcher."""
    roll = game.luck.die(20)
    safe, block = roll <= chance, ""
    if target == HOME and roll in (chance, chance + 1):
        past, again = block_chance(game.fielding.catcher.rating), game.luck.die(20)
        safe, block = again <= past, f" at the blocked plate (needed {up_to(past)}, rolled {again})"
        game.seen["plate blocked"] += 1
    result = ("safe" if safe else "out") + block
    game.note(runner.man, kind, attempt, up_to(chance), str(roll), result, 1 if safe else -1)
    return safe, roll


def _t_factor(game: Diamond, runner: Runner) -> None:
    factor, roll = game.fielding.catcher.throwing, game.luck.die(20)
    wild = roll <= factor
    result = "throwing error, and all move up" if wild else "no error"
    game.note(
        runner.man, "error", "catcher's hurried throw", up_to(factor), str(roll), result, int(wild)
    )
    if wild:
        game.seen["T-factor error"] += 1
        game.fielding.errors += 1
        game.advance(earned=False)
        game.tell(runner.man, "throwing error")


def _passed_ball(game: Diamond, base: int, roll: int, cause: str) -> bool:
    rating, man = game.fielding.catcher.passed_ball, game.bases[base].man
    if roll > rating:
        return False
    game.seen[f"passed ball on the {cause}"] += 1
    result = "passed ball, and all move up"
    game.note(man, "passed ball", f"loose pitch ({cause})", up_to(rating), str(roll), result, 1)
    game.advance(earned=False)
    game.tell(man, "passed ball")
    return True


def extra_base(game: Diamond, base: int, hit: str, outs_before: int) -> bool:
    """The runner may test an outfielder's arm after a `hit`, or with none, after flyball B?.

    Gives whether he went and was safe.
    """
    runner, side, target = game.bases[base], game.batting, base + 1
    card, bonus = runner.man.card, bool(hit) and outs_before == 2
    chance = advance_chance(card.run, game.luck.choice(game.fielding.arms), two_out_hit=bonus)
    rules = (rule for rule in side.rules.get("SEND", ()) if rule.covers(card, target))
    rule = game.first_match(side, rules, outs=outs_before) or USUAL_SEND
    if chance < rule.least:
        side.used[rule.text, "stopped"] += 1
        return False
    game.seen["extra base" if hit else "flyball B?"] += 1
    way = f"to {BASES[target]}" if target != HOME else "home"
    attempt = f"{way} on a {hit or 'fly'}"
    if bonus:
        game.seen["two-out bonus"] += 1
        attempt += " (two out)"
    safe, roll = _throw(game, runner, "hit" if hit else "fly", attempt, target, chance)
    side.used[rule.text, "safe" if safe else "thrown out"] += 1
    if safe:
        game.move(base)
    else:
        game.out(base)
    if roll <= WILD_THROW and game.live and any(at < base for at in game.bases):
        game.seen["trailing runners advance"] += 1
        game.plays[-1].result += ", and the others move up"
        game.advance(but=runner)
    return safe

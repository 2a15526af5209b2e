"""A user's d20 game for the screen, whose choices within an attack tell in later rounds."""

from tiltyard import kit

D20, D6 = kit.parse("d20"), kit.parse("d6")
SPELL_RANGE = 6
OPEN, WARY, PRONE, POISONED = "open", "wary", "prone", "poisoned"
DODGING, RAGING, HELD = "dodging", "raging", "held"
INITIATIVE, SAVE = kit.Roll("initiative", "initiative", "F1"), kit.Roll("save", "to save", "F5")
TO_HIT, DAMAGE = kit.Roll("to_hit", "to hit", "F2", opposed=True), kit.Roll("damage", "damage", "F2")
STYLES = PLAIN, RECKLESS, CAREFUL, TRIP, VENOM = [
    kit.Option(name) for name in ("plain", "reckless", "wary", "trip", "venom")
]
KEEP, SPEND = kit.Option("keep"), kit.Option("spend")
STYLE = kit.Question("style", "How do you strike?", "F3", STYLES, usual=True)
SMITE = kit.Question("smite", "Smite?", "F4", [KEEP, SPEND], follow_up=True)
PARRY = kit.Question("parry", "Parry?", "F4", [KEEP, SPEND], window=True)
DODGE, RAGE, HOLD, MISSILE = map(kit.Option, ("dodge", "rage", "hold", "missile"))


class Sheet(kit.HitPointSheet):
    skill: int = 3
    defense: int = 12
    damage: kit.DiceText = "1d6"
    speed: int = 5
    range: int = 1
    grit: int = 0
    feats: tuple[str, ...] = ()


class Fighter(kit.HitPointFighter):
    grit: int = kit.each_fight(lambda self: self.sheet.grit)

    def can_pay_for(self, feat):
        return self.grit > 0 and feat in self.sheet.feats


class Feats(kit.HitPointSystem[Fighter]):
    game = kit.Game(
        id="feats",
        title="Feats",
        sheet=Sheet,
        fighter=Fighter,
        board="hexes",
        rules=[
            kit.Rule("F1", "written", "The highest d20 acts first. A turn is a move, and then one action."),
            kit.Rule("F2", "written", "d20 + skill must reach the defense."),
            kit.Rule("F3", "written", "A blow may be reckless or wary, or trip or poison for half damage."),
            kit.Rule("F4", "written", "Grit pays for a smite of 2d6 more, or a parry that halves a blow."),
            kit.Rule("F5", "written", "Anyone may dodge. Grit pays for a rage, a hold or a missile."),
        ],
        example=[{"name": "Knight", "team": "heroes", "hp": 20}, {"name": "Orc", "team": "foes", "hp": 20}],
    )

    def initiative(self, table, fighter):
        return table.total(fighter, INITIATIVE, D20)

    def start_turn(self, table, fighter):
        if fighter.has(POISONED):
            self.hurt(table, None, fighter, 2)

    def act(self, table, fighter):
        if fighter.has(HELD):
            return
        action = table.choose(fighter, kit.ACTION, self.actions(fighter, self.map is not None))
        if action is kit.MOVE:
            self.walk(table, fighter)
            action = table.choose(fighter, kit.ACTION, self.actions(fighter, False))
        fighter.grit -= action in (RAGE, HOLD, MISSILE)
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
        elif action is DODGE:
            self.add_effect(fighter, DODGING, 1, through=False)
        elif action is RAGE:
            self.add_effect(fighter, RAGING, 4)
        elif action in (HOLD, MISSILE):
            target = table.pick(fighter, kit.TARGET, self.targets(table, fighter, SPELL_RANGE))
            if action is MISSILE:
                self.hurt(table, fighter, target, table.total(fighter, DAMAGE, kit.parse("2d4+2")))
            elif not table.passes(target, SAVE, D20, target.sheet.skill, 16):
                self.add_effect(target, HELD, 2)

    def actions(self, fighter, may_move):
        sees_a_target = self.has_target(fighter, SPELL_RANGE)
        offered = {
            kit.ATTACK: self.has_target(fighter, fighter.sheet.range),
            kit.MOVE: may_move,
            DODGE: True,
            RAGE: fighter.can_pay_for(RAGE.id),
            HOLD: fighter.can_pay_for(HOLD.id) and sees_a_target,
            MISSILE: fighter.can_pay_for(MISSILE.id) and sees_a_target,
            kit.END: True,
        }
        return [action for action in offered if offered[action]]

    def attack(self, table, attacker, target):
        styles = [it for it in STYLES if it is PLAIN or it.id in attacker.sheet.feats]
        style = table.choose(attacker, STYLE, styles, target)
        if style in (RECKLESS, CAREFUL):
            self.add_effect(attacker, OPEN if style is RECKLESS else WARY, 1, through=False)
        bonus = attacker.sheet.skill + 4 * (style is RECKLESS) - 3 * (style is CAREFUL)
        if table.passes(attacker, TO_HIT, D20, bonus - 4 * attacker.has(PRONE), self.defense(target)):
            self.hit(table, attacker, target, style)

    def defense(self, target):
        bonuses = {WARY: 4, DODGING: 6, OPEN: -4, PRONE: -3, HELD: -4}
        return target.sheet.defense + sum(bonuses.get(effect.name, 0) for effect in target.effects)

    def hit(self, table, attacker, target, style):
        damage = table.total(attacker, DAMAGE, kit.parse(attacker.sheet.damage), 3 * attacker.has(RAGING))
        if style in (TRIP, VENOM):
            damage //= 2
            self.add_effect(target, *((PRONE, 1) if style is TRIP else (POISONED, 3)))
        if self.spends(table, attacker, SMITE, target):
            damage += table.total(attacker, DAMAGE, D6.times(2))
        if self.spends(table, target, PARRY, attacker):
            damage //= 2
        self.hurt(table, attacker, target, damage - target.has(RAGING))

    def spends(self, table, fighter, question, other):
        may = fighter.can_pay_for(question.key)
        spends = may and table.choose(fighter, question, [KEEP, SPEND], other) is SPEND
        fighter.grit -= spends
        return spends

"""A game as a user would write it, with heals, spells and no tactics of its own, for the screen."""

from tiltyard import kit

D20 = kit.parse("d20")
SPELL_RANGE = 6
BLESSED, SLOWED = "blessed", "slowed"
INITIATIVE = kit.Roll("initiative", "initiative", "H1")
TO_HIT = kit.Roll("to_hit", "to hit", "H2", opposed=True)
DAMAGE, HEALING = kit.Roll("damage", "damage", "H2"), kit.Roll("healing", "healing", "H3")
PLAIN, MIGHTY = kit.Option("plain"), kit.Option("mighty")
SWING = kit.Question("swing", "How do you swing?", "H2", [PLAIN, MIGHTY], usual=True)
DRINK, HEAL, BLAST, BLESS, SLOW = map(kit.Option, ("drink", "heal", "blast", "bless", "slow"))


class Sheet(kit.HitPointSheet):
    skill: int = 3
    defense: int = 12
    armor: int = 0
    damage: kit.DiceText = "1d6"
    speed: int = 5
    range: int = 1
    potions: int = 0
    mana: int = 0
    spells: tuple[str, ...] = ()


class Fighter(kit.HitPointFighter):
    potions: int = kit.each_fight(lambda self: self.sheet.potions)
    mana: int = kit.each_fight(lambda self: self.sheet.mana)


class Homebrew(kit.HitPointSystem[Fighter]):
    game = kit.Game(
        id="homebrew",
        title="Homebrew",
        sheet=Sheet,
        fighter=Fighter,
        board="hexes",
        rules=[
            kit.Rule("H1", "written", "The highest d20 acts first. A turn is a move, and then one action."),
            kit.Rule(
                "H2", "written", "d20 + skill must reach the defense. A mighty swing is -4 for +4 damage."
            ),
            kit.Rule("H3", "written", "A potion heals 2d4+2. A spell takes 1 mana."),
        ],
        example=[{"name": "Knight", "team": "heroes", "hp": 20}, {"name": "Orc", "team": "foes", "hp": 20}],
    )

    def initiative(self, table, fighter):
        return table.total(fighter, INITIATIVE, D20)

    def act(self, table, fighter):
        action = table.choose(fighter, kit.ACTION, self.actions(fighter, self.map is not None))
        if action is kit.MOVE:
            self.walk(table, fighter)
            action = table.choose(fighter, kit.ACTION, self.actions(fighter, False))
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
        elif action is DRINK:
            fighter.potions -= 1
            self.heal(table, fighter, table.total(fighter, HEALING, kit.parse("2d4+2")))
        elif action is not kit.END:
            fighter.mana -= 1
            getattr(self, f"cast_{action.id}")(table, fighter)

    def actions(self, fighter, may_move):
        spells = fighter.sheet.spells if fighter.mana > 0 else ()
        offered = {
            kit.ATTACK: self.has_target(fighter, fighter.sheet.range),
            kit.MOVE: may_move,
            DRINK: fighter.potions > 0,
            HEAL: HEAL.id in spells,
            BLESS: BLESS.id in spells,
            BLAST: BLAST.id in spells and self.has_target(fighter, SPELL_RANGE),
            SLOW: SLOW.id in spells and self.has_target(fighter, SPELL_RANGE),
            kit.END: True,
        }
        return [action for action in offered if offered[action]]

    def attack(self, table, attacker, target):
        might = 4 * (table.choose(attacker, SWING, [PLAIN, MIGHTY], target) is MIGHTY)
        bonus = attacker.sheet.skill - might + 4 * attacker.has(BLESSED) - 5 * attacker.has(SLOWED)
        if table.passes(attacker, TO_HIT, D20, bonus, target.sheet.defense - 2 * target.has(SLOWED)):
            damage = table.total(attacker, DAMAGE, kit.parse(attacker.sheet.damage), might)
            self.hurt(table, attacker, target, damage - target.sheet.armor)

    def friend_within(self, table, caster, cells):
        near = [it for it in self.allies(caster) if it.is_standing() and self.in_range(caster, it, cells)]
        return table.pick(caster, kit.TARGET, [caster, *near])

    def cast_heal(self, table, caster):
        patient = self.friend_within(table, caster, 1)
        self.heal(table, patient, table.total(caster, HEALING, kit.parse("2d6+3")))

    def cast_bless(self, table, caster):
        self.add_effect(self.friend_within(table, caster, SPELL_RANGE), BLESSED)

    def cast_slow(self, table, caster):
        self.add_effect(table.pick(caster, kit.TARGET, self.targets(table, caster, SPELL_RANGE)), SLOWED, 3)

    def cast_blast(self, table, caster):
        """It burns all who are next to its target, or with no map three enemies."""
        target = table.pick(caster, kit.TARGET, self.targets(table, caster, SPELL_RANGE))
        others = [it for it in self.enemies(caster) if it is not target]
        victims = kit.fighters_in_shape(self, "burst", caster, target, 1) or [target, *others[:2]]
        damage = table.total(caster, DAMAGE, kit.parse("2d6"))
        for victim in victims:
            self.hurt(table, caster, victim, damage)

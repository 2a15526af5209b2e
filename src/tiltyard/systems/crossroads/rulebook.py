"""The game's rules in words, each with its mark."""

from tiltyard.kit import Rule

CREDIT = "Crossroads MVP. The game belongs to its author."

RULES = (
    Rule("C1", "written", "To roll, add a statistic and any modifiers to 3d6."),
    Rule("C2", "written", "Each advantage adds a die, and the best three count. Each disadvantage adds a "
         "die, and the worst three count. The author writes a1 for one advantage and d2 for two "
         "disadvantages. They cancel each other, and at most 3 are left. A dropped die is gone before any "
         "reroll. This is from the author's Dice System page."),
    Rule("C3", "filled", "A total of 14 or more is a Strong Hit (level 2), 11 a Hit (1), 8 a weak roll "
         "(0), and anything less a Miss (−1). The author gives only the 11.", ruling="bands"),
    Rule("C4", "read", "In an opposed roll, take the opponent's level from the actor's. Below 0 is a "
         "Failure, 1 a Success and 2 or more a Great Success.", ruling="opposed"),
    Rule("C5", "written", "A static NPC rolls no dice. If both sides are static, the attacker rolls after "
         "all.",
         "Its total is 10 plus statistic and modifiers, and each advantage or disadvantage is worth 2."),
    Rule("C6", "filled", "An attack that lands with 17 or more on its kept dice is a Critical Hit, which "
         "is worth Momentum and nothing else.", ruling="critical_at"),
    Rule("C7", "written", "Teams act one after another. Within a team the order is free, round by round. "
         "This is from the author's Conflicts page.",
         "A lot picks the first team, unless the encounter or the GM does. The rest follow as listed."),
    Rule("C8", "written", "A turn holds two Actions. Attack, Charge and Run take both. Move, Quick "
         "Attack, Cast Spell, Assist, Use Item and Reload take one."),
    Rule("C9", "filled", "A Quick Attack rolls with one disadvantage. The author only hints at a penalty.",
         ruling="quick_disadvantage"),
    Rule("C10", "read", "A Charge moves one band into melee and ends in a full Attack."),
    Rule("C11", "written", "Aiming a spell or an effect at an opponent is an Attack or a Quick Attack. A "
         "stance is picked before attacking. Spells, items, stances and paths come from your files.",
         "A helpful spell needs no roll. A stance holds until its owner's next turn starts. All the "
         "shipped content is a sample of ours."),
    Rule("C12", "filled", "Assist gives an ally within close range one advantage on the next roll. It "
         "takes one Action to Ready, stand up, pick up a weapon or try to break a grapple. Breaking a "
         "grapple needs a Success with Brawn or Agility against the holder's Brawn, or a Hit if no "
         "fighter is holding it."),
    Rule("C13", "written", "A Reaction takes one or two Actions out of turn, and the next turn is that "
         "much shorter.",
         "Nobody can owe more than two Actions. A Reaction never gives anybody another. After Ready, the "
         "Reaction's first Action is already paid for."),
    Rule("C14", "written", "A fighter may take a Reaction when what it Readied for happens, after a Great "
         "Success or a Successful Avoidance, and when an enemy Disengages from it. It can also buy one at "
         "any time, with a Fate Die or Momentum.",
         "A bought Reaction costs 3 Momentum, and comes before anyone else's action.\n"
         "A Reaction earned on a fighter's own turn can be kept until its next turn, as Ready can.\n"
         "A readied Reaction follows the action that sets it off. Against a Charge, it comes between the "
         "move and the attack.\n"
         "A spell aimed at an opponent counts as both attacking and casting."),
    Rule("C15", "read", "The attacker picks a style. In melee: Strength (Brawn), Speed (Agility) or Skill "
         "(Dexterity). At range: Precision (Perception), Prowess (Dexterity) or, with some weapons, Power "
         "(Brawn)."),
    Rule("C16", "read", "The target may make one Avoidance roll: a Dodge (Agility), a Parry (Dexterity) "
         "if armed and attacked in melee, or a Block (Brawn) if it has a shield.",
         "It chooses before the attack is rolled. A natural weapon does not Parry."),
    Rule("C17", "written", "A target that makes no roll, being unaware, unable or unwilling, counts as "
         "rolling a Miss. If the ruling opposed is margin, its total is one below a weak roll.",
         "Being unaware ends with the first attack, or as its own turn starts."),
    Rule("C18", "read", "Using the same Avoidance again is harder: one disadvantage for each earlier use "
         "since the defender's turn last started."),
    Rule("C19", "written", "An Avoidance of a Hit or better that makes the attack a Failure is a "
         "Successful Avoidance. A path may add to it."),
    Rule("C20", "read", "With counters, Dodge has +1 against Strength and Precision, Parry against Speed, "
         "and Block against Skill and Prowess. The author's table and example differ; this follows the "
         "example.",
         "Dodge has −1 against Skill, Parry against Strength, and Block against Speed.", ruling="counters"),
    Rule("C21", "written", "A Success deals the weapon's damage or makes a maneuver, and a Great Success "
         "does both. The maneuver is not rolled for."),
    Rule("C22", "read", "When the two levels are equal, the attacker chooses what happens. The defender "
         "chooses instead if it alone is a player character.\n"
         "Partial Success: the chooser pays 2 Momentum, and the exchange goes its way.\n"
         "Compensating Failure: the exchange goes the other way, and the chooser gains 1 Momentum. An "
         "attacker may instead take a Reposition, roll for a harder maneuver, or give the target one "
         "disadvantage on its next turn.\n"
         "Either way, the attack lands as a Success or simply misses. The GM may ask another price."),
    Rule("C23", "written", "The GM may give attacks or Avoidance one advantage or disadvantage for "
         "position. What helps one side does not also hamper the other."),
    Rule("C24", "written", "Against an obscured target the attacker has one disadvantage or more, or the "
         "defender one advantage. Against an unseen attacker the defender has one disadvantage. The GM "
         "may confine these to certain rolls.",
         "A hidden fighter is unseen for its first attack. Declared maneuvers count as attacks here."),
    Rule("C25", "written", "A maneuver declared beforehand is an opposed roll, and equal levels are "
         "settled by C22.\n"
         "Reposition (Dexterity or Agility on both sides) puts the target in the way of one of its "
         "allies, stops it blocking the way, or ends the actor's worse position.\n"
         "Disarm (Dexterity on both sides) leaves the target Disarmed, and after a Failure the GM may "
         "Disarm the actor.\n"
         "Trip (Dexterity or Agility against Agility) leaves the target Prone, or slowed if the GM "
         "prefers.\n"
         "Hinder gives one disadvantage on one action.\n"
         "Sunder (Brawn against Agility) leaves an item or armor Damaged.\n"
         "Push (Brawn against Brawn or Agility) moves the target a band away, and gives one advantage for "
         "a Disengage made by the end of the pusher's next turn.\n"
         "Pull (the same roll) moves the target a band nearer, and may Grapple it.\n"
         "A ranged attack cannot earn a Pull or a Reposition.",
         "A maneuver replaces an Attack or a Quick Attack and needs a Success. It cannot be Avoided, and "
         "deals no damage. Each side uses its better statistic, and a Compensating Failure gives no "
         "second roll.\n"
         "Pull reaches to close range, and the others need an adjacent target.\n"
         "After a Reposition, the ally whose way is barred is at least close to the actor, and cannot "
         "Charge it until one of the three has moved. Ending the worse position takes the GM's "
         "disadvantage off the actor, and advantage off the target.\n"
         "The slowed cannot Run or Charge.\n"
         "Hinder is Dexterity against Agility.\n"
         "A second Sunder Breaks the item, and Sundered armor has its lightest free box marked. If it is "
         "aimed at something carried, the owner says what.\n"
         "Push's advantage is on Avoidance."),
    Rule("C26", "written", "Momentum belongs to each player character.",
         "It runs from 0 to 6, and is gone when the fight ends.", ruling="npc_momentum"),
    Rule("C27", "written", "A Great Success, a Critical Hit, a Successful Avoidance and a Compensating "
         "Failure each earn 1 Momentum. Felling an enemy earns what the GM says, and paths earn more: the "
         "Path of Bashing does when an attack marks an armor box.",
         "Felling an enemy earns the threat on its sheet, and the Path of Bashing earns 1."),
    Rule("C28", "written", "A Failure costs the actor Momentum. Going Out of Action costs all of it.",
         "A Failure costs 1."),
    Rule("C29", "written", "Momentum can be spent: 3 for +1 to a roll, 4 to reroll one die, 5 for one "
         "advantage, and 6 to get a spent Fate Die back. Giving some to an ally costs 1 more than the "
         "ally gets."),
    Rule("C30", "written", "The +1, the reroll and sharing may wait until the dice are seen, and sharing "
         "works on any turn. So a roll can be changed until its owner accepts it.",
         "Both sides roll, then the actor settles its roll, then the opponent, once each. The die "
         "rerolled is the lowest. The owner is not asked if nothing that it can afford could improve the "
         "result."),
    Rule("C31", "written", "A Fate Die gives one advantage if spent before a roll, or rerolls one die if "
         "spent after. This is from the author's Fate page."),
    Rule("C32", "written", "Damage is a fixed number of Minor, Major and Mortal wounds. From the worst "
         "down, each marks a box of its own kind."),
    Rule("C33", "written", "If the boxes of a wound's kind are all marked, it becomes a wound of the next "
         "worse kind."),
    Rule("C34", "read", "The defender may mark an armor box instead, if it is of the wound's kind or "
         "heavier.",
         "The lightest box that fits is offered, before the wound can become a worse one by C33. A wound "
         "that armor takes does not Injure."),
    Rule("C35", "read", "Each Major or Mortal wound Injures a part as well: a leg for −1 Agility, or an "
         "arm for −1 Dexterity. Injuries accumulate.",
         "The attacker picks the part. When a wound becomes Minor, an injury is lifted from the part that "
         "has more.", ruling="injury"),
    Rule("C36", "written", "A fighter is Out of Action once all its health boxes are marked, a wound "
         "finds no box as bad as itself, a statistic drops below −3, or an effect says so."),
    Rule("C37", "filled", "Resistance lightens a hit's worst wound by a step, so that a Minor is nothing. "
         "Weakness worsens it by a step, or adds a Minor to a Mortal."),
    Rule("C38", "written", "Non-lethal damage uses the same boxes, until the GM has it wear off. A "
         "fighter who falls with any is unconscious. It does nothing to the undead.",
         "It wears off as the fight ends."),
    Rule("C39", "written", "An NPC that is Out of Action is dead, unless it is important, spared or has "
         "non-lethal damage. A player character is unconscious until revived. A construct is "
         "destroyed, and nothing makes it unconscious. The GM says what becomes of the unkillable.",
         "Healing that is not magical revives the unconscious, if it leaves a free box and no statistic "
         "below −3."),
    Rule("C40", "read", "A single hit kills if its wounds outnumber or outweigh all the target's health "
         "boxes, and so does what the GM calls certain death. The GM can overrule it.",
         "A Minor weighs 1, a Major 2 and a Mortal 3. Wounds that armor takes do not count, and a "
         "non-lethal hit never kills."),
    Rule("C41", "written", "Each point of healing clears a Minor wound, or lightens a worse one by a step "
         "if there is a box for it."),
    Rule("C42", "written", "A Healing Kit heals the level of a skill roll plus 1, with one advantage for "
         "treating another and one for bedrest. It helps each character once a day, Bleeding included. An "
         "Armor Kit mends armor.",
         "The roll is Knowledge, and one that helps in no way can be tried again. An Armor Kit needs no "
         "roll, and clears the heaviest boxes first."),
    Rule("C43", "written", "Magic lightens wounds but clears none, and in time they return. It may end "
         "Weakened or Fatigued.",
         "It lasts for the spell's turns, or else until the fight ends."),
    Rule("C44", "written", "Potions give temporary boxes or stop Bleeding. If the GM allows, one wakes "
         "the unconscious until it ends.",
         "Temporary boxes are marked first, fit wounds as armor does, and vanish with their marks, when "
         "the fight ends at the latest."),
    Rule("C45", "written", "A day in bed, fed and watered, heals 1 and ends all non-lethal damage.",
         "Medical care makes it 2."),
    Rule("C46", "written", "There are nineteen conditions, which items and abilities can remove.\n"
         "Bleeding: loses blood until treated.\n"
         "Blind: disadvantage on whatever needs sight.\n"
         "Bound: the bound limbs cannot be used.\n"
         "Broken: the item cannot be used.\n"
         "Damaged: disadvantage with that item.\n"
         "Deafened: disadvantage on whatever needs hearing.\n"
         "Disarmed: fights unarmed.\n"
         "Disoriented: has one Action a turn, at disadvantage.\n"
         "Empowered: casts spells at advantage.\n"
         "Fatigued: 1 off every statistic.\n"
         "Feared: follows instinct.\n"
         "Grappled: can only try to break free.\n"
         "Injured: see C35.\n"
         "Poisoned: suffers the poison until treated.\n"
         "Prone: is at disadvantage, but harder to shoot.\n"
         "Silenced: cannot cast spells.\n"
         "Stunned: loses one Action or both.\n"
         "Unconscious: is Out of Action.\n"
         "Weakened: 1 off every statistic.",
         "Each advantage or disadvantage is 1. A condition with no stated ending lasts through its "
         "bearer's next turn.\n"
         "Bleeding: takes 1 Minor wound, past armor, as its turn starts.\n"
         "Blind: sight is needed for attacks, Avoidance, maneuvers and kits.\n"
         "Bound: spells need free arms, and a Dodge needs free legs.\n"
         "Broken: lasts until the item is repaired.\n"
         "Deafened: hearing is needed to avoid what one cannot see.\n"
         "Disarmed: bare hands deal 1 non-lethal Minor wound.\n"
         "Disoriented: avoids and resists as usual.\n"
         "Feared: drops its weapons and runs.\n"
         "Grappled: cannot Dodge.\n"
         "Prone: the disadvantage is on attacks and Avoidance in melee.\n"
         "Stunned: loses both Actions and all Avoidance.\n"
         "Staggered: our word for losing just one Action."),
    Rule("C47", "read", "Any two fighters or landmarks are adjacent, close, far or very far. The author's "
         "Melee is adjacent, and Medium is far."),
    Rule("C48", "written", "A Move changes the range to one chosen target by a band, and a Run by one or "
         "two."),
    Rule("C49", "filled", "A move also changes the mover's range to everyone else. It becomes the longer "
         "of two: the mover's new range to its target, and that target's range to them. It changes by no "
         "more than the bands moved. The GM can set any range."),
    Rule("C50", "written", "A mover can stop between two others, close to each and in the way.",
         "The two must be close or far from each other, and C49 follows whichever gives the shorter "
         "range. An enemy making for the one behind meets the blocker, unless it is already nearer to its "
         "goal. This ends when the blocker or the one behind moves."),
    Rule("C51", "written", "Whoever is adjacent to an enemy, or in range of its melee weapon, is Engaged "
         "until it Disengages. The enemy may then React with a Quick Attack, which costs only one Action "
         "of its next turn. A hit deals damage or prevents the escape. The GM may let other actions "
         "provoke this.",
         "Any move out of an enemy's melee range is a Disengage. The Quick Attack is made with a melee "
         "weapon, or unarmed. A prevented move is still paid for."),
    Rule("C52", "written", "A ranged weapon can shoot beyond its range at disadvantage. The GM may add "
         "one disadvantage for a shot made in retreat.",
         "Each band beyond its range gives one disadvantage."),
    Rule("C53", "written", "Any number of teams can fight, until no more than one remains."),
    Rule("C54", "written", "A team leaves the fight in one of four ways, and the result says which.\n"
         "Surrender: its offer is accepted.\n"
         "Flight: all who are still in action have fled.\n"
         "Submission: all are Out of Action.\n"
         "Capture: none of them can act.",
         "Fleeing and offering surrender each take an Action on one's own turn, and the Engaged must "
         "Disengage to flee. Whoever is Feared with no time limit flees. Capture needs all to be Bound or "
         "Stunned with no time limit."),
    Rule("C55", "written", "Outnumbered, injured or leaderless NPCs are apt to flee or surrender.",
         "A team without player characters checks its morale as its turn starts. It breaks, and the GM is "
         "told, if two of these three are true:\n"
         "It has lost someone, and has fewer in action than its enemies.\n"
         "Half of those in action are Injured.\n"
         "Its leader is down.\n"
         "The tactics then flee if none of the team is Engaged or it faces several teams, and otherwise "
         "surrender, but fight on while they outnumber the enemy two to one. They accept any surrender.",
         ruling="morale"),
    Rule("C56", "written", "Unless the GM says otherwise, enemies ignore the unconscious and take a "
         "fallen party captive."),
)  # fmt: skip

EXAMPLE = (
    {"name": "Hero", "team": "heroes", "player": True, "brawn": 2, "dexterity": 1, "armor": [1, 1, 0],
     "shield": True, "fate": 1, "weapons": ["Sword"], "items": ["Healing Kit"]},
    {"name": "Bandit", "team": "bandits", "count": 2, "agility": 1, "health": [2, 1, 0],
     "weapons": ["Spear"]},
)  # fmt: skip

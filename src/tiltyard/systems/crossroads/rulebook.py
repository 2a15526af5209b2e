"""The game's rules in words, each with its mark."""

from tiltyard.kit import Rule

CREDIT = "Crossroads MVP. The game belongs to its author."

RULES = (
    Rule("C1", "written", "To roll, add a statistic and any modifiers to 3d6."),
    Rule("C2", "written", "Each advantage (a1, a2, a3) adds a die, and the best three count. Disadvantage "
         "(d1, d2, d3) counts the worst three. The two offset each other, and what remains stops at 3. A "
         "dropped die is gone before any reroll. This is from the author's Dice System page."),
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
    Rule("C9", "filled", "A Quick Attack rolls at d1. The author only hints at a penalty.",
         ruling="quick_disadvantage"),
    Rule("C10", "read", "A Charge moves one band into melee and ends in a full Attack."),
    Rule("C11", "written", "Aiming a spell or an effect at an opponent is an Attack or a Quick Attack. A "
         "stance is picked before attacking. Spells, items, stances and paths come from your files.",
         "A helpful spell needs no roll. A stance holds until its owner's next turn starts. All the "
         "shipped content is a sample of ours."),
    Rule("C12", "filled", "Assist gives an ally within close range a1 on the next roll. It takes one "
         "Action to Ready, stand up, pick up a weapon or try to break a grapple. Breaking it needs a "
         "Success with Brawn or Agility against the holder's Brawn, or a Hit if nobody is the holder."),
    Rule("C13", "written", "A Reaction takes one or two Actions out of turn, and the next turn is that "
         "much shorter.",
         "Nobody can owe more than two. One Reaction never opens another. Ready has paid for the first "
         "Action of its Reaction."),
    Rule("C14", "written", "A Ready trigger, a Great Success, a Successful Avoidance and an enemy's "
         "Disengage each open a Reaction. A Fate Die or Momentum buys one at any time.",
         "The price is 3 Momentum, and any time means before anyone else's action. One earned on a "
         "fighter's own turn keeps until its next, as Ready does. A readied Reaction follows the action "
         "that sets it off, but comes between a Charge's move and its attack. A spell aimed at an opponent "
         "counts as both attacking and casting."),
    Rule("C15", "read", "The attacker picks a style. In melee: Strength (Brawn), Speed (Agility) or Skill "
         "(Dexterity). At range: Precision (Perception), Prowess (Dexterity) or, with some weapons, Power "
         "(Brawn)."),
    Rule("C16", "read", "The target may make one Avoidance roll: a Dodge (Agility), a Parry (Dexterity) "
         "if armed and attacked in melee, or a Block (Brawn) if it has a shield.",
         "It chooses before the attack is rolled. A natural weapon does not Parry."),
    Rule("C17", "written", "A target that makes no roll, being unaware, unable or unwilling, has a Miss. "
         "Under the margin ruling its total is one below a weak roll.",
         "Being unaware ends with the first attack, or as its own turn starts."),
    Rule("C18", "read", "Each earlier use of the same Avoidance since the defender's turn last started "
         "gives d1."),
    Rule("C19", "written", "An Avoidance of a Hit or better that makes the attack a Failure is a "
         "Successful Avoidance. A path may add to it."),
    Rule("C20", "read", "With counters, Dodge has +1 against Strength and Precision, Parry against Speed, "
         "and Block against Skill and Prowess. The author's table and example differ; this follows the "
         "example.",
         "Dodge has −1 against Skill, Parry against Strength, and Block against Speed.", ruling="counters"),
    Rule("C21", "written", "A Success deals the weapon's damage or makes a maneuver, and a Great Success "
         "does both. The maneuver is not rolled for."),
    Rule("C22", "read", "At a result of 0 the attacker chooses, or the defender if it alone is a player "
         "character. For 2 Momentum the exchange goes the chooser's way (a Partial Success). Otherwise it "
         "goes the other way (a Compensating Failure), for 1 Momentum or, for an attacker, a Reposition, "
         "a roll for a harder maneuver, or d1 on the target's next turn. The attack then lands as a "
         "Success or simply misses. The GM may ask another price."),
    Rule("C23", "written", "The GM may give a1 or d1 to attacks or Avoidance for position. What helps one "
         "side does not also hamper the other."),
    Rule("C24", "written", "Against an obscured target the attacker has d1 or worse, or the defender a1. "
         "Against an unseen attacker the defender has d1. The GM may confine these to certain rolls.",
         "A hidden fighter is unseen for its first attack. Declared maneuvers count as attacks here."),
    Rule("C25", "written", "A maneuver declared beforehand is an opposed roll, and a result of 0 is C22's "
         "choice. Reposition (Dexterity or Agility, both sides) puts the target in the way of one of its "
         "allies, ends its block, or ends the actor's worse position. Disarm (Dexterity, both sides) "
         "Disarms, and the GM may turn a Failure on the actor. Trip (Dexterity or Agility against "
         "Agility) leaves the target Prone, or slowed if the GM prefers. Hinder gives d1 on one action. "
         "Sunder (Brawn against Agility) Damages an item or armor. Push and Pull (Brawn against Brawn or "
         "Agility) move the target a band; Push gives a1 for a Disengage by the end of the pusher's next "
         "turn, and Pull may Grapple. A ranged attack cannot earn a Pull or a Reposition.",
         "It replaces an Attack or a Quick Attack, needs a Success, meets no Avoidance and deals no "
         "damage. Each side uses its better statistic, and giving way at 0 buys no second roll. Pull "
         "reaches to close range, and the others need to be adjacent. The ally whose way is barred is no "
         "nearer to the actor than close, and cannot Charge it until one of the three has moved. Ending "
         "the worse position takes the GM's disadvantage off the actor, and advantage off the target. The "
         "slowed cannot Run or Charge. Hinder is Dexterity against Agility. A second Sunder Breaks the "
         "item, and armor has its lightest free box marked. If it is aimed at something carried, the "
         "owner says what. Push's a1 is on Avoidance."),
    Rule("C26", "written", "Momentum belongs to each player character.",
         "It runs from 0 to 6, and is gone when the fight ends.", ruling="npc_momentum"),
    Rule("C27", "written", "A Great Success, a Critical Hit, a Successful Avoidance and a Compensating "
         "Failure each earn 1 Momentum. Felling an enemy earns what the GM says, and paths earn more: "
         "Bashing does when an attack marks armor.",
         "An enemy is worth its threat, and Bashing earns 1."),
    Rule("C28", "written", "A Failure costs the actor Momentum. Going Out of Action costs all of it.",
         "A Failure costs 1."),
    Rule("C29", "written", "Momentum buys +1 for 3, one die's reroll for 4, a1 for 5, and a spent Fate "
         "Die back for 6. Giving some to an ally costs one more than arrives."),
    Rule("C30", "written", "The +1, the reroll and sharing may wait until the dice are seen, and sharing "
         "works on any turn. A roll is therefore open until its owner accepts it.",
         "Both sides roll, then the actor settles its roll, then the opponent, once each. The die "
         "rerolled is the lowest. A roll is accepted unasked if nothing within the owner's means could "
         "improve the result."),
    Rule("C31", "written", "A Fate Die gives a1 if spent before a roll, or rerolls one die if spent "
         "after. This is from the author's Fate page."),
    Rule("C32", "written", "Damage is a fixed number of Minor, Major and Mortal wounds. From the worst "
         "down, each marks a box of its own kind."),
    Rule("C33", "written", "A wound whose row is full marks a box of the next worse row, and is that "
         "wound."),
    Rule("C34", "read", "The defender may mark an armor box instead, if it is of the wound's kind or "
         "heavier.",
         "The lightest box that fits is offered, before any overflow. A wound that armor takes does not "
         "Injure."),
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
    Rule("C42", "written", "A Healing Kit heals the level of a skill roll plus 1, with a1 for treating "
         "another and a1 for bedrest. It helps each character once a day, Bleeding included. An Armor "
         "Kit mends armor.",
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
    Rule("C46", "written", "There are nineteen conditions, which items and abilities can remove. Blind, "
         "Deafened and Damaged give disadvantage where sight, hearing or the item is needed. Bound limbs "
         "and Broken items are useless. The Disarmed fight unarmed. The Disoriented have one Action, at "
         "disadvantage. The Empowered cast at advantage, and the Silenced not at all. The Feared follow "
         "instinct. The Grappled can only try to break free. The Prone are at disadvantage, but harder to "
         "shoot. The Stunned lose one Action or both, and the Unconscious are Out of Action. Injured is "
         "C35. Fatigued and Weakened each take 1 off every statistic. Bleeding and Poisoned go on until "
         "treated.",
         "Each advantage or disadvantage is 1, and a condition with no stated ending lasts through its "
         "bearer's next turn. Attacks, Avoidance, maneuvers and kits need sight; avoiding what one cannot "
         "see needs hearing. Bare hands deal 1 non-lethal Minor. The Feared drop their weapons and run. "
         "The Disoriented avoid and resist as usual. "
         "Prone hampers attacks and Avoidance in melee. Stunned takes both Actions and all Avoidance; "
         "losing one Action is called staggered. Spells need free arms, and a Dodge needs free legs and "
         "no grapple. Bleeding deals 1 Minor, past armor, as the turn starts. Broken lasts until "
         "repaired."),
    Rule("C47", "read", "Any two fighters or landmarks are adjacent, close, far or very far. The author's "
         "Melee is adjacent, and Medium is far."),
    Rule("C48", "written", "A Move changes the range to one chosen target by a band, and a Run by one or "
         "two."),
    Rule("C49", "filled", "After a move, the range to anyone else is the mover's new range to the target "
         "or the target's range to them, whichever is longer. It changes by at most the bands moved. The "
         "GM can set any range."),
    Rule("C50", "written", "A mover can stop between two others, close to each and in the way.",
         "The two must be close or far from each other, and C49 follows whichever gives the shorter "
         "range. An enemy making for the one behind meets the blocker, unless it is already nearer to its "
         "goal. This ends when the blocker or the one behind moves."),
    Rule("C51", "written", "Whoever is adjacent to an enemy, or in range of its melee weapon, is Engaged "
         "until it Disengages. The enemy may then React with a Quick Attack, for an Action of its next "
         "turn and nothing else. A hit deals damage or prevents the escape. The GM may let other actions "
         "provoke this.",
         "Any move out of an enemy's melee range is a Disengage. The Quick Attack is made with a melee "
         "weapon, or unarmed. A prevented move is still paid for."),
    Rule("C52", "written", "A ranged weapon can shoot beyond its range at disadvantage. The GM may add d1 "
         "for a shot made in retreat.",
         "Each band beyond its range gives d1."),
    Rule("C53", "written", "Any number of teams can fight, until no more than one remains."),
    Rule("C54", "written", "A team leaves by an accepted surrender, by the flight of all still in action, "
         "by submission when all are Out of Action, or by capture when none can act. The outcome names "
         "the way.",
         "Fleeing and offering surrender each take an Action on one's own turn, and the Engaged must "
         "Disengage to flee. Whoever is Feared with no expiry flees. Capture needs all to be Bound or "
         "Stunned with no expiry."),
    Rule("C55", "written", "Outnumbered, injured or leaderless NPCs are apt to flee or surrender.",
         "A team without player characters checks as its turn starts: has it lost someone and fewer in "
         "action than its enemies, are half of those Injured, is its leader down? At two of the three, "
         "the GM is told. The tactics then flee if none of the team is Engaged, and otherwise surrender, "
         "but fight on while they are two to one. They accept any surrender.", ruling="morale"),
    Rule("C56", "written", "Unless the GM says otherwise, enemies ignore the unconscious and take a "
         "fallen party captive."),
)  # fmt: skip

EXAMPLE = (
    {"name": "Hero", "team": "heroes", "player": True, "brawn": 2, "dexterity": 1, "armor": [1, 1, 0],
     "shield": True, "fate": 1, "weapons": ["Sword"], "items": ["Healing Kit"]},
    {"name": "Bandit", "team": "bandits", "count": 2, "agility": 1, "health": [2, 1, 0],
     "weapons": ["Spear"]},
)  # fmt: skip

"""Taking a party, with its wounds, from one fight into the next."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tiltyard.encounter.encounter import Encounter, build_encounter
from tiltyard.encounter.standing import changed_state
from tiltyard.engine.fighter import LASTING, Fighter
from tiltyard.engine.state import declared
from tiltyard.engine.system import System
from tiltyard.errors import InputError
from tiltyard.reading.faults import Faults

Sheet = dict[str, Any]


def party_of(fight: System[Any], fighters: Sequence[Fighter] = ()) -> list[Sheet]:
    """The sheets of these fighters, or of the player characters, with the state that they carry on."""
    party = list(fighters) or [fighter for fighter in fight.fighters if fighter.player]
    if not party:
        raise InputError("This fight has no player characters. Name the fighters to take.")
    fresh = fight.set_aside([fighter.member for fighter in party]).fighters
    return [_carried(fighter, rested) for fighter, rested in zip(party, fresh, strict=True)]


def _carried(fighter: Fighter, rested: Fighter) -> Sheet:
    carried = [name for name in declared(type(fighter), "CARRIED") if name != "effects"]
    state = changed_state(fighter, rested, carried)
    lasting = [e for e in fighter.effects if e.turns == LASTING and not e.secret and fighter.carries(e)]
    if lasting:
        state["effects"] = [
            [effect.name, effect.amount] if effect.amount else effect.name for effect in lasting
        ]
    sheet: Sheet = fighter.sheet.model_dump(
        mode="json", exclude_none=True, exclude={"at", "arrives", "hidden", "count"}
    )
    return {key: value for key, value in (sheet | {"state": state}).items() if value != {}}


def with_party(encounter: Encounter, party: Sequence[Sheet]) -> Encounter:
    """The encounter with this party in place of its own player characters, on their team and hexes."""
    data = encounter.data()
    names = {str(sheet.get("name")).casefold() for sheet in party}
    heroes = {str(sheet.get("name")).casefold() for sheet in party if sheet.get("player")}
    sides = {sheet["team"] for sheet in data["fighters"] if sheet["player"]}

    def gives_way(sheet: Sheet) -> bool:
        # A hero named Wolf does not take the place, and the side, of the enemy's wolves.
        name = sheet["name"].casefold()
        is_namesake = name in heroes and bool(sides) and sheet["team"] not in sides
        return sheet["player"] or (name in names and not is_namesake)

    leaving = [sheet for sheet in data["fighters"] if gives_way(sheet)]
    by_name = {sheet["name"].casefold(): sheet for sheet in leaving}
    spare = [sheet for sheet in leaving if sheet["name"].casefold() not in names]
    joining = []
    renamed = {}
    for sheet in party:
        slot = by_name.get(str(sheet.get("name")).casefold()) or (spare.pop(0) if spare else None)
        joining.append({**sheet, **({"team": leaving[0]["team"]} if leaving else {})})
        if slot is not None:
            joining[-1] |= {"team": slot["team"], "at": slot["at"]}
            renamed[slot["name"]] = sheet.get("name")
    data["fighters"] = joining + [sheet for sheet in data["fighters"] if sheet not in leaving]
    gone = {sheet["name"] for sheet in spare}
    data["ranges"] = [
        entry | {"between": [renamed.get(end, end) for end in entry["between"]]}
        for entry in data["ranges"]
        if not gone & set(entry["between"])
    ]
    data["objectives"] = [
        entry | {"fell": renamed.get(entry["fell"], entry["fell"])}
        for entry in data["objectives"]
        if entry["fell"] not in gone
    ]
    joined = build_encounter(encounter.system, {**data, "plans": []} if encounter.plans else data)
    for plan in encounter.plans:
        # A plan goes with those whom it names, and with the gear that it needs.
        with suppress(Faults):
            joined = joined.with_plans([kept.data() for kept in (*joined.plans, plan)])
    return joined

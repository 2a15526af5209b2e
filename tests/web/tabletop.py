"""Small fights, and the moves that the tests make in them."""


def sword(**more):
    return [{"name": "Sword", "damage": "2d6", **more}]


# A hero and a foe in each system, frail enough for a short fight.
PAIRS = {
    "rollunder": (
        {"hp": 14, "strength": 14, "dexterity": 12, "weapons": sword(stat="strength")},
        {"hp": 9, "strength": 12, "dexterity": 9, "weapons": sword(stat="strength")},
    ),
    "legends": (
        {"hp": 30, "weapons": sword(to_hit=8), "spells": ["Firebolt"]},
        {"hp": 9, "weapons": sword(to_hit=1)},
    ),
    "mrpg": (
        {"hp": 40, "attack": 40, "defense": 10, "weapons": [{"name": "Sword", "base": 8}]},
        {"hp": 9, "attack": 5, "defense": 5, "weapons": [{"name": "Sword", "base": 2}]},
    ),
    "crossroads": (
        {"brawn": 3, "health": [4, 2, 1], "weapons": ["Sword"]},
        {"health": [1, 1, 0], "weapons": ["Sword"]},
    ),
}


def encounter(system="rollunder", *, hero=(), foe=(), more=(), **top):
    own, other = PAIRS[system]
    fighters = [
        {"name": "Ada", "team": "heroes", "player": True, **own, **dict(hero)},
        {"name": "Brute", "team": "raiders", **other, **dict(foe)},
        *({"team": "raiders", **other, **sheet} for sheet in more),
    ]
    return {"system": system, "title": "A test", "fighters": fighters, **top}


class Fight:
    """A new fight, as the GM's program sees it."""

    def __init__(self, server, data=None, seed=1):
        self.server = server
        made = server.api.post("/api/fights", json={"encounter": data or encounter(), "seed": seed})
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.path = f"/api/fights/{self.id}"
        self.page = f"{server.url}/fights/{self.id}" + (f"?token={server.token}" if server.token else "")

    def get(self, path="", **query):
        reply = self.server.api.get(self.path + path, params=query)
        assert reply.is_success, reply.text
        return reply.json()

    def post(self, path, **body):
        reply = self.server.api.post(self.path + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def answer(self, answer="", **more):
        return self.post("/answer", revision=self.get()["revision"], answer=answer, **more)

    def link(self, *fighters):
        return self.post("/links", fighters=fighters)

    def fighter(self, name):
        return next(fighter for fighter in self.get()["fighters"] if fighter["name"] == name)

    def hp(self, name):
        return self.get("/sheet", fighter=name)["values"]["hp"]

    def turn_of(self, name):
        """Everybody before them passes."""
        while (prompt := self.get()["prompt"])["fighter"] != name or prompt["key"] != "action":
            self.answer("end" if prompt["key"] == "action" else prompt["options"][0]["id"])
        return self


def settled(page, revision):
    """Wait until the page shows this revision or a later one, and takes input."""
    page.wait_for_function(
        "(wanted) => document.querySelector('.table')?.dataset.revision >= wanted"
        " && !document.querySelector('[aria-busy=true]')",
        arg=revision,
    )


def changing(page, action):
    """Do something on a page, and wait for the change that it makes to the fight."""
    before = int(page.get_attribute(".table", "data-revision"))
    action()
    settled(page, before + 1)


def press(page, name):
    changing(page, page.get_by_role("button", name=name, exact=True).click)

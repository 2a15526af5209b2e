"""The terminal's loop: show the prompt, read a line, show what happened."""

import re
import sys
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

from rich.table import Table
from rich.text import Text

from tiltyard.cli.console import console, plain
from tiltyard.cli.rules import print_rule
from tiltyard.cli.screen import print_map, print_prompt, print_status
from tiltyard.cli.transcript import print_log
from tiltyard.encounter.party import party_of
from tiltyard.errors import InputError, unknown
from tiltyard.files import load_fighters, write_encounter
from tiltyard.play import GM, LiveFight, do
from tiltyard.play.commands.interpreter import verbs
from tiltyard.play.live.edits import editable
from tiltyard.play.live.line import Line
from tiltyard.play.live.names import is_named, take_fighters
from tiltyard.play.views.preview import Preview
from tiltyard.reading.values import coerce

LOG_LINES = 20
_GUESS = re.compile(r" Did you mean '[^']*'\?")
ANSWERING = """\
Answer with a word or its number. Several words answer in one go: `attack wolf 2`, with any options after.
End a line with ? to be asked every question, or with ! to override the rules. Tab completes.
WHO is a fighter, its copies' name, a team, `players` or `all`; commas part several."""


def quoted(path: Path | None) -> str:
    """For a command to copy. Double quotes hold a name together in every shell."""
    return f'"{path}"' if re.search(r"[\s'()&;]", str(path)) else str(path)


class Session:
    def __init__(self, live: LiveFight) -> None:
        self.live = live
        self.out = console()
        self.screens: dict[str, tuple[str, str, Callable[[list[str]], None]]] = {
            "status": ("", "Show the fighters", lambda _: print_status(self.out, live)),
            "map": ("", "Show the map", self.show_map),
            "sheet": ("WHO", "Show every value that `set` can change", self.show_sheet),
            "log": ("[N]", "Show the last lines of the log", self.show_log),
            "why": ("[RULE]", "Show a rule and its ruling, or those behind the last results", self.show_why),
            "odds": ("[ANSWER]", "Show the exact odds of each option, or of a whole line", self.show_odds),
            "join": ("FILE", "Add the fighters of a roster, library or encounter", self.join),
            "party": ("FILE [WHO]", "Write the party, with its wounds, for `play --party`", self.write_party),
            "help": ("[COMMAND]", "Show this", self.show_help),
        }

    def run(self) -> None:
        """Until `quit` or the end of input. Nothing is left to save by then."""
        read = self._reader()
        shown_round = None
        is_new = True
        while True:
            fight = self.live.fight
            if is_new and (fight.over, fight.round) != shown_round and (fight.order or fight.over):
                shown_round = (fight.over, fight.round)
                self.out.print()
                print_status(self.out, self.live)
                if not fight.over and (self.live.prompt is None or self.live.prompt.kind != "hex"):
                    print_map(self.out, self.live)
            if is_new:
                print_prompt(self.out, self.live)
            try:
                text = read()
            except KeyboardInterrupt:
                is_new = False
                continue
            except EOFError:
                return
            if text.strip().casefold() in ("quit", "exit", "/quit"):
                return
            is_new = self.take(text)

    def _reader(self) -> Callable[[], str]:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return self._read_piped
        from prompt_toolkit import PromptSession

        from tiltyard.cli.completion import FightCompleter

        completer = FightCompleter(self.live, [*self.screens, "quit"])
        session: PromptSession[str] = PromptSession("> ", completer=completer, complete_while_typing=False)
        return session.prompt

    def _read_piped(self) -> str:
        sys.stdout.flush()
        text = input()
        self.out.print(f"> {plain(text)}", soft_wrap=True)
        return text

    def take(self, text: str) -> bool:
        """Carry out a line. Returns whether to show the prompt again."""
        first, *words = text.strip().removeprefix("/").split() or [""]
        first = "help" if first == "?" else first.casefold()
        offers = self.live.prompt.legal if self.live.prompt and not text.strip().startswith("/") else []
        bookmark = self.live.bookmark()
        try:
            if first in self.screens and not any(is_named(first, offer.id) for offer in offers):
                self.screens[first][2](words)
                remark = ""
            else:
                remark = do(self.live, text)
        except InputError as error:
            self.out.print(Text(plain(self._with_screens(str(error), first)), "red"), soft_wrap=True)
            return False
        if first != "undo":
            print_log(self.out, self.live.log_since(bookmark))
        if remark:
            self.out.print(Text(plain(remark), "magenta"))
        return True

    def _with_screens(self, refusal: str, first: str) -> str:
        """`do` knows nothing of the terminal's own commands, so it cannot suggest them."""
        own = [*self.screens, "quit"]
        offers = [offer.id.casefold() for offer in self.live.prompt.legal] if self.live.prompt else []
        nearest = get_close_matches(first[:100], [*own, *verbs(self.live), *offers], n=1)
        if first in own or f"'{first}" not in refusal.casefold() or not set(nearest) & set(own):
            return refusal
        return f"{_GUESS.sub('', refusal)} Did you mean '{nearest[0]}'?"

    def show_map(self, words: list[str]) -> None:
        if self.live.fight.map is None:
            raise InputError("This fight has no map.")
        print_map(self.out, self.live)

    def show_sheet(self, words: list[str]) -> None:
        for fighter in take_fighters(self.live.fight, words):
            self.out.print(Text(plain(fighter.name), "bold"))
            values = (
                f"{path}={value}" for path, value in editable(fighter).items() if value not in (None, [])
            )
            self.out.print(plain("  ".join(values)))

    def show_log(self, words: list[str]) -> None:
        print_log(self.out, self.live.log(last=max(1, coerce(0, words[0])) if words else LOG_LINES))

    def show_why(self, words: list[str]) -> None:
        game = type(self.live.fight).game
        latest = next(
            (events for events in self.live.events_back() if any(game.rule(e.rule) for e in events)), ()
        )
        ids = words or [*(event.rule for event in latest), self.live.prompt.rule if self.live.prompt else ""]
        rules = [rule for id in dict.fromkeys(ids) if (rule := game.rule(id))]
        if not rules:
            raise unknown("rule", " ".join(words), [rule.id for rule in game.rules])
        for rule in rules:
            print_rule(self.out, game, rule, self.live.fight.rulings)

    def show_odds(self, words: list[str]) -> None:
        preview = Preview(self.live)
        prompt = preview.prompt
        lines = {offer.id: preview.line(offer.id) for offer in prompt.legal} or {"now": preview.line("")}
        if words:
            lines = {" ".join(words): Line.typed(" ".join(words), prompt.owner, GM)}
        harm = type(self.live.fight).game.harm
        fighters = self.live.fight.fighters
        rows = [
            f"  {name}: {fighters[h.fighter].name} is hurt {h.chance:.1%}, down {h.down:.1%}, "
            f"mean {harm} {h.mean:.2f}{'' if odds.exact else ' (estimated)'}"
            for name, line in lines.items()
            if (odds := preview.odds(line))
            for h in odds.harms
        ]
        self.out.print(plain("\n".join(rows)) or "  No harm comes of this action.")

    def join(self, words: list[str]) -> None:
        if not words:
            raise InputError("Name the file to read, as in: join wolves.csv")
        encounter = self.live.encounter
        sheets = load_fighters(encounter.system, Path(" ".join(words)), catalog=encounter.data())
        self.live.edit("add", sheets=sheets)

    def write_party(self, words: list[str]) -> None:
        if not words:
            raise InputError("Name the file to write, as in: party heroes.toml")
        if self.live.fight.over and self.live.prompt is not None:
            raise InputError("Answer the open question first, or undo it.")
        path = Path(words.pop(0))
        path = path if path.suffix.casefold() == ".toml" else path.with_name(path.name + ".toml")
        fight = self.live.fight
        party = party_of(fight, take_fighters(fight, words) if words else ())
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(write_encounter({"system": self.live.encounter.setting.system, "fighters": party}))
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        self.out.print(plain(f"Written. Next time: tiltyard play ENCOUNTER --party {quoted(path)}"))

    def show_help(self, words: list[str]) -> None:
        table = Table(box=None, show_header=False, pad_edge=False)
        rows = {name: (verb.usage, verb.help) for name, verb in verbs(self.live).items()}
        rows |= {name: screen[:2] for name, screen in self.screens.items()}
        rows["quit"] = ("", "Stop. Every answer is saved already")
        if not words:
            self.out.print(ANSWERING)
        elif (wanted := words[0].casefold()) in rows:
            rows = {wanted: rows[wanted]}
        else:
            raise unknown("command", words[0], rows)
        for name, (usage, help) in rows.items():
            table.add_row(Text.assemble((plain(name), "green"), f" {plain(usage)}"), Text(plain(help)))
        self.out.print(table)

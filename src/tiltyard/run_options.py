"""The options of every question that plays fights, declared once for Python, the command line and the Lab.

It stands outside `lab`, which the command line must not import before a command needs it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import Parameter, signature
from threading import Event
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
Progress = Callable[[int, int], object]

ROUND_LIMIT = 100
DUEL_SECONDS = 30.0


class Offered(NamedTuple):
    """How an option is put to people. `least` is the lowest that a form takes, and `unset` words a None.

    A flag is `typed` as this, where that differs from what Python takes.
    """

    default: Any
    metavar: str
    about: str
    least: int | None = None
    unset: str = ""
    typed: Any = None


class Terms(TypedDict, total=False):
    """What a result depends on. Terms go to every worker, and stand in each result and checkpoint."""

    seed: Annotated[int | None, Offered(None, "S", "One seed gives one result.", least=0)]
    round_limit: Annotated[
        int, Offered(ROUND_LIMIT, "N", "A fight still undecided after this round is a draw.", least=1)
    ]


class Watch(TypedDict, total=False):
    progress: Progress | None
    cancel: Event | None


class RunOptions(Terms, Watch, total=False):
    skill: Annotated[
        str | Mapping[str, str] | Iterable[str] | None,
        Offered(
            None,
            "[TEAM=]LEVEL",
            "How well everybody plays, or one team: careless, usual or expert. Repeatable.",
            unset="usual",
            typed=list[str] | None,
        ),
    ]
    workers: Annotated[int | None, Offered(None, "W", "Processes to play in.", unset="all cores")]
    scheduler: Annotated[str | None, Offered(None, "ADDRESS", "Play on a Dask cluster.")]


OFFERED: dict[str, tuple[Any, Offered]] = {
    name: (kind.__origin__, kind.__metadata__[0])
    for name, kind in RunOptions.__annotations__.items()
    if name not in Watch.__annotations__
}
TERMS = tuple(Terms.__annotations__)
KEYWORDS = [
    *(
        Parameter(name, Parameter.KEYWORD_ONLY, default=offered.default, annotation=kind)
        for name, (kind, offered) in OFFERED.items()
    ),
    *(
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in Watch.__annotations__.items()
    ),
]


def takes_run_options(question: F) -> F:
    """Its `**options` show as keywords in `help`, arrive with their defaults, and take no other name.

    Its `encounter`, or each of its `encounters`, arrives with the skill in it.
    """
    own = signature(question)
    whole = own.replace(parameters=[*list(own.parameters.values())[:-1], *KEYWORDS])

    @wraps(question)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        given = whole.bind(*arguments, **keywords)
        given.apply_defaults()
        if skill := given.arguments["skill"]:
            if (several := given.arguments.get("encounters")) is not None:
                given.arguments["encounters"] = {name: it.with_skill(skill) for name, it in several.items()}
            else:
                given.arguments["encounter"] = given.arguments["encounter"].with_skill(skill)
        return question(**given.arguments)

    vars(checked)["__signature__"] = whole
    return cast(F, checked)

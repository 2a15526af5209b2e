"""What the checks found."""

from dataclasses import asdict, dataclass
from textwrap import indent
from typing import Any, Literal

_MARKS = {"passed": "ok", "failed": "FAILED", "skipped": "not run"}


class Broken(BaseException):
    """A promise was not kept. Not an Exception, so that no rule catches it.

    `check` names the promise, where it is not the one being checked.
    """

    def __init__(self, explanation: str, check: str = "") -> None:
        super().__init__(explanation)
        self.check = check


class Skipped(Exception):
    """The check cannot be made on this system."""


@dataclass(frozen=True)
class Finding:
    """`detail` says what was tried, what went wrong, or why the check was not run."""

    check: str
    promise: str
    status: Literal["passed", "failed", "skipped"]
    detail: str = ""


@dataclass(frozen=True)
class Conformance:
    """Checking stops at the first failure, since one fault breaks many promises."""

    system: str
    encounters: tuple[str, ...]
    findings: tuple[Finding, ...]

    @property
    def failure(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.status == "failed"), None)

    @property
    def ok(self) -> bool:
        return self.failure is None

    def json(self) -> dict[str, Any]:
        return {
            "kind": "system",
            "system": self.system,
            "ok": self.ok,
            "encounters": list(self.encounters),
            "checks": [asdict(finding) for finding in self.findings],
        }

    def checklist(self) -> str:
        return "\n".join(
            f"  {_MARKS[finding.status]:8} {finding.promise}"
            + (f" ({finding.detail})" if finding.detail and finding.status != "failed" else "")
            for finding in self.findings
        )

    def __str__(self) -> str:
        failure = "" if self.failure is None else f"\n\n{indent(self.failure.detail, '  ')}"
        return f"{self.system}\n{self.checklist()}{failure}"

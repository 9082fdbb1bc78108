"""What the checker found."""

import textwrap
from dataclasses import dataclass

from ..notation import count


@dataclass(frozen=True)
class Finding:
    """The verdict on one line: right, rounded, convention, follows or wrong."""

    name: str
    line: int
    verdict: str
    message: str
    slip: str | None = None


@dataclass(frozen=True, repr=False)
class Report:
    """A finding for each line of working, in the order of the file."""

    stages: list[Finding]

    @property
    def correct(self) -> bool:
        return all(stage.verdict != "wrong" for stage in self.stages)

    def __repr__(self) -> str:
        digits = len(str(self.stages[-1].line))
        names = max(len(stage.name) for stage in self.stages)
        verdicts = max(len(stage.verdict) for stage in self.stages)
        lines = []
        for stage in self.stages:
            start = (
                f"line {stage.line:{digits}}  {stage.name:{names}}  {stage.verdict:{verdicts}}  "
            )
            message = textwrap.wrap(
                stage.message if stage.verdict != "right" else "", 88 - len(start)
            )
            lines.append((start + ("\n" + " " * len(start)).join(message)).rstrip())
        wrong = [str(stage.line) for stage in self.stages if stage.verdict == "wrong"]
        where = f", on line{'s' * (len(wrong) > 1)} {', '.join(wrong)}."
        return "\n".join(
            [*lines, "", count(len(wrong), "mistake") + where if wrong else "No mistakes."]
        )

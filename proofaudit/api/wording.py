"""What the checks of wording share."""

from proofaudit.api.definition import Report, Skip
from proofaudit.model.finding import Finding, SharedFact, Summary
from proofaudit.project.items.wording import (
    VAGUE_WORDS,
    Flaws,
    ears_departures,
    no_obligation,
    open_points,
    several_obligations,
    statements,
    vague_words,
)
from proofaudit.project.project import Project

__all__ = [
    "VAGUE_WORDS",
    "ears_departures",
    "no_obligation",
    "open_points",
    "report_wording",
    "several_obligations",
    "vague_words",
    "words_of",
]


# Implements: SW-REQ-764
def report_wording(project: Project, check_id: str, flaws: Flaws, fix: str) -> Report:
    types = words_of(project, check_id, "types") or ["requirement"]
    examined = list(statements(project, types))
    if not examined:
        raise Skip(
            f"no live {' or '.join(types)} has a description; the option `types` names others"
        )
    count = 0
    for item, text in examined:
        if found := tuple(flaws(text)):
            count += 1
            message = f"{item.id} {', and '.join(found)}"
            yield Finding(
                message,
                (item.id,),
                (item.at("description"),),
                fix,
                item.id,
                parts=found,
                instance_of=SharedFact("items need rewording"),
            )
    yield Summary(f"{count or 'none'} of {len(examined)} to reword", len(examined))


def words_of(project: Project, check_id: str, option: str) -> list[str]:
    value = project.options(check_id).get(option) or []
    words = value if isinstance(value, list) else [value]
    if not all(isinstance(word, str) and word.strip() for word in words):
        raise project.config_error(("checks", check_id, option), "must be a list of words")
    return [word.strip() for word in words]

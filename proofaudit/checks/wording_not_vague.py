from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.wording import VAGUE_WORDS, report_wording, vague_words, words_of


@check(stage=Stage.SPEC, severity=Severity.WARNING, enabled=False)
def wording_not_vague(project: Project) -> Report:
    """A requirement has a vague word, such as "easy", "appropriate" or "etc.".

    ## Why it matters

    Two readers will not agree on whether such a requirement is met. The option `also` adds words of
    your own, and `allow` takes words off the list.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close quickly.
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close within 100 ms.
    ```

    ## How to fix

    Replace the word with a number, a full list or a named standard.

    ## What it does not check

    It knows a short list of words that are nearly always vague. It passes over sentences with no
    "shall", "must", "should" or "will", such as notes. It reads English only. It leaves out quoted
    text, stakeholders' needs, assumptions, and types of item other than `requirement` unless the
    option `types` lists them.
    """
    fix = "Replace it with a number, a full list or a named standard."
    also, allowed = (words_of(project, "wording_not_vague", key) for key in ("also", "allow"))
    flaws = vague_words({*VAGUE_WORDS, *also} - set(map(str.lower, allowed)))
    return report_wording(project, "wording_not_vague", flaws, fix)

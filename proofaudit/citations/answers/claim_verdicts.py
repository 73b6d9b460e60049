"""Verdicts on claims that may cite several spans, with each pair put to the judge once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

from proofaudit.citations.answers.evidence import Evidence
from proofaudit.citations.judges.judge import Judge, Pair, Ruling, Verdict
from proofaudit.citations.text.words import term_keys
from proofaudit.model.errors import ProofError

ClaimAndSpans = tuple[str, Sequence[Evidence]]


class ClaimJudge:
    def __init__(self, judge: Judge, min_confidence: float) -> None:
        self.min_confidence = min_confidence
        self._judge = judge
        self._known: dict[Pair, Verdict] = {}

    @property
    def errors(self) -> list[Verdict]:
        return [verdict for verdict in self._known.values() if verdict.is_error]

    def confirms(self, verdict: Verdict | None) -> bool:
        return verdict is not None and verdict.confirms(self.min_confidence)

    def verdicts(self, claims: Sequence[ClaimAndSpans]) -> list[list[Verdict]]:
        """A verdict for each span of each claim.

        Where the spans support the claim together, so does each that adds something to the rest.
        """
        self._ask(_pair(claim, [span]) for claim, spans in claims for span in spans)
        results = [[self._known[_pair(claim, [s])] for s in spans] for claim, spans in claims]
        together = {
            index: _pair(*claims[index])
            for index, alone in enumerate(results)
            if len(alone) > 1 and not all(map(self.confirms, alone))
        }
        self._ask(together.values())
        for index, pair in together.items():
            joint = self._known[pair]
            if self.confirms(joint):
                joint = replace(joint, reasoning=f"with its fellow citations: {joint.reasoning}")
            elif joint.is_judged:
                continue
            enough = [self.confirms(verdict) for verdict in results[index]]
            for position in _contributors(*claims[index], enough):
                own = results[index][position]
                # A span that has its part in a paraphrase is not unrelated.
                is_excused = own.support is Ruling.UNSUPPORTED and own.score is not None
                if not own.is_error and (joint.support is not Ruling.UNJUDGED or is_excused):
                    results[index][position] = joint
        return results

    def _ask(self, pairs: Iterable[Pair]) -> None:
        fresh = []
        for pair in dict.fromkeys(pairs):
            if not pair.claim.strip(". "):
                self._known[pair] = Verdict(Ruling.UNJUDGED, reasoning="there is no claim")
            elif not pair.span.strip():
                self._known[pair] = Verdict(Ruling.UNSUPPORTED, 1.0, "the span is empty")
            elif pair not in self._known:
                fresh.append(pair)
        verdicts = self._judge.judge(fresh) if fresh else []
        if len(verdicts) != len(fresh):
            counts = f"{len(verdicts)} verdicts for {len(fresh)} pairs"
            raise ProofError(f"the judge {self._judge.name} gave {counts}")
        self._known.update(zip(fresh, verdicts, strict=True))


def _pair(claim: str, spans: Sequence[Evidence]) -> Pair:
    return Pair(claim, "\n".join(span.text for span in spans), any(span.is_code for span in spans))


def _contributors(claim: str, spans: Sequence[Evidence], enough: Sequence[bool]) -> list[int]:
    """The spans that bring terms of the claim which those that are `enough` alone do not."""
    wanted = term_keys(claim)
    shared = [wanted & term_keys(span.text) for span in spans]
    covered = {key for own in compress(shared, enough) for key in own}
    return [
        position
        for position, own in enumerate(shared)
        if own - covered and not any(own < other for other in shared)
    ]

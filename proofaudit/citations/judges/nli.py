"""A judge that mixes a local entailment model with word overlap.

Alone, a small model misses support that is spread over sentences, and overlap misses paraphrase
and contradiction. The mix and its thresholds were chosen on the `dev` half of WiCE.
"""

from collections.abc import Sequence

from proofaudit.citations.judges.conflicts import Objection, prose_objection
from proofaudit.citations.judges.entailment import EntailmentModel, Inference
from proofaudit.citations.judges.judge import Pair, Ruling, Verdict
from proofaudit.citations.judges.negations import aligned_negations
from proofaudit.citations.judges.overlap import UNRELATED_COVERAGE, OverlapJudge, coverage, heeding
from proofaudit.citations.judges.quantity_conflicts import quantity_conflict
from proofaudit.citations.judges.thresholds import Thresholds
from proofaudit.citations.text.sentences import split_sentences

_SENTENCES_READ = 3
_MODEL_WEIGHT = 0.35
_THRESHOLDS = Thresholds((1 - _MODEL_WEIGHT) * UNRELATED_COVERAGE, 0.42)
_LIKELY = 0.5
_SURE = 0.9


class NliJudge:
    understands_code = False

    def __init__(self, model: EntailmentModel, strict: bool = False) -> None:
        self.name = f"nli:{model.name}" + " (strict)" * strict
        self._strict = strict
        self._model = model

    # Implements: SW-REQ-326
    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """Code is left to overlap: models trained on prose reject most true claims about it."""
        questions = [[] if pair.is_code else _questions(pair) for pair in pairs]
        answers = iter(self._model.infer([question for asked in questions for question in asked]))
        return [
            _verdict(pair, [next(answers) for _ in asked], self._strict) if asked else fallback
            for pair, asked, fallback in zip(
                pairs, questions, OverlapJudge().judge(pairs), strict=True
            )
        ]


def _questions(pair: Pair) -> list[tuple[str, str]]:
    """The sentence that is most like the claim, and the best few together."""
    sentences = split_sentences(pair.span)
    order = sorted(range(len(sentences)), key=lambda n: -coverage(pair.claim, sentences[n]).share)
    premises = [" ".join(sentences[n] for n in sorted(order[:k])) for k in (1, _SENTENCES_READ)]
    return [(premise, pair.claim) for premise in dict.fromkeys(premises) if premise]


def _verdict(pair: Pair, inferences: Sequence[Inference], strict: bool) -> Verdict:
    entails = max(inference.entails for inference in inferences)
    against = [inference.contradicts for inference in inferences]
    if min(against) > _LIKELY or (max(against) > _SURE and entails < _LIKELY):
        reasoning = f"the model finds that the span contradicts the claim ({max(against):.2f})"
        return Verdict(Ruling.UNSUPPORTED, max(against), reasoning)
    claim, span = aligned_negations(pair.claim, pair.span)
    covered = coverage(claim, span)
    reasoning = f"the model puts entailment at {entails:.2f}; {covered}"
    if entails < _SURE:
        objection = prose_objection(claim, span)
    else:
        # However sure it is, a model may overlook a unit or a sign.
        conflict = quantity_conflict(claim, span)
        objection = Objection(conflict, is_contradiction=True) if conflict else None
    score = _MODEL_WEIGHT * entails + (1 - _MODEL_WEIGHT) * covered.share
    return heeding(objection, _THRESHOLDS.verdict(score, reasoning, strict), strict)

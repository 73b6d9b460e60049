import pytest

from proofaudit.citations.judge import Pair, Support, Verdict, make_judge
from proofaudit.model.errors import ProofError

TOWER = "The tower in Paris was finished in 1889. It is 330 metres tall and has three levels."


def verdict(claim, span, is_code=False):
    return make_judge().judge([Pair(claim, span, is_code)])[0]


# Verifies: SW-REQ-325
@pytest.mark.parametrize(
    ("claim", "span"),
    [
        ("The tower is 330 metres tall.", TOWER),
        ("The tower has 3 levels.", TOWER),
        ("It costs 1,500.50 euros.", "The cost is 1500.5 euros."),
        ("The cache isn't shared.", "The cache is not shared between runs."),
        ("Writes are not retried.", "The pump never retries writes."),
        ("The pump retries reads.", "The pump does not retry writes, but it retries reads."),
        ("The pump does not start.", "The pump fails to start."),
        ("Cats purr.", "Cats not only purr but also hiss."),
        ("The café opened in Zürich.", "The cafe opened in Zurich."),
        ("`max_retries` limits attempts.", "Attempts are limited by max_retries."),
        ("东京是日本的首都", "东京是日本的首都，也是最大的城市。"),
        ("Refunds take 5 days.", "Refunds take 5 days. Exchanges take 9 days."),
        ("Paris is the capital of France.", "The capital of France is Paris, not Lyon."),
        ("The API supports paging.", "The API supports paging. It does not support sorting."),
    ],
)
def test_confirms(claim, span):
    assert verdict(claim, span).confirms()


# Verifies: SW-REQ-325
@pytest.mark.parametrize(
    ("claim", "span", "reason"),
    [
        ("The tower is 300 metres tall.", TOWER, "says 300 where the span says 330"),
        ("The tower in Paris was finished in 1890.", TOWER, "says 1890 where the span says 1889"),
        ("The tall tower in Paris has four levels.", TOWER, "says four where the span says three"),
        ("The tower in Lyon was finished in 1889.", TOWER, "says Lyon where the span says Paris"),
        ("The tower in Paris is 330 metres tall, with 1665 steps.", TOWER, "number 1665"),
        ("The tower was not finished in 1889.", TOWER, "the claim negates"),
        ("The pump retries failed writes.", "The pump never retries failed writes.", "negates"),
        ("The drug is safe for children.", "The drug isn't safe for children.", "negates"),
        (
            "The pump limits attempts by max_tries.",
            "The pump limits attempts by max_wait.",
            "max_tries",
        ),
        ("Bananas ripen quickly.", TOWER, "lacks Bananas, ripen, quickly"),
        (
            "Reads time out after 30 seconds.",
            "Reads time out after 60 seconds. Idle sockets close after 30 minutes.",
            "says 30 where the span says 60",
        ),
        ("Caching is enabled by default.", "Caching is disabled by default.", "disabled"),
        ("Sales increased sharply last year.", "Sales decreased sharply last year.", "decreased"),
        (
            "The drug is safe for young children.",
            "The drug is unsafe for young children.",
            "unsafe",
        ),
    ],
)
def test_refutes(claim, span, reason):
    found = verdict(claim, span)
    assert found.refutes()
    assert reason in found.reasoning


def test_a_near_miss_is_doubtful():
    found = verdict("cats dogs birds horses rabbits", "cats dogs birds")
    assert found.is_judged and not found.confirms() and not found.refutes()


@pytest.mark.parametrize(
    ("claim", "code"),
    [
        ("Errors are swallowed here.", "if err != nil {\n\treturn nil\n}"),
        ("`timeout` is 30 seconds.", "timeout = 30000"),
        ("`timeout` is 5 minutes.", "timeout = 300"),
        ("`count` stops after 3 tries.", "count := 0"),
        ("It does not flush the buffer.", "flush(buffer)"),
        ("`close_all` flushes the buffer.", "flush(buffer); close(all)"),
    ],
)
def test_abstains_on_code_that_words_cannot_decide(claim, code):
    assert verdict(claim, code, is_code=True).support is Support.UNJUDGED


def test_judges_code_that_states_the_claim_or_another_value():
    assert verdict("`MAX_RETRIES` is 3.", "MAX_RETRIES = 3", is_code=True).confirms()
    found = verdict("`MAX_RETRIES` is 5.", "MAX_RETRIES = 3", is_code=True)
    assert found.refutes() and "sets MAX_RETRIES to 3" in found.reasoning


def test_a_claim_without_terms_is_unjudged():
    assert not verdict("It is.", TOWER).is_judged


@pytest.mark.parametrize("confidence", [-0.1, 1.1, float("nan")])
def test_a_confidence_is_a_share(confidence):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Verdict(Support.SUPPORTED, confidence)


def test_an_unknown_judge_is_refused():
    with pytest.raises(ProofError, match="choose from overlap, nli, llm"):
        make_judge("oracle")

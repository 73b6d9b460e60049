import pytest

from proofaudit.citations.judges.choice import make_judge
from proofaudit.citations.judges.judge import Pair, Ruling, Verdict
from proofaudit.model.errors import ProofError

TOWER = "The tower in Paris was finished in 1889. It is 330 metres tall and has three levels."


def verdict(claim, span, is_code=False, strict=False):
    return make_judge(strict=strict).judge([Pair(claim, span, is_code)])[0]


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
        ("The tower was not finished in 1889.", TOWER, "the claim negates"),
        ("The pump retries failed writes.", "The pump never retries failed writes.", "negates"),
        ("The drug is safe for children.", "The drug isn't safe for children.", "negates"),
        ("The Orion kettle holds 2 litres.", "Vega iron\nIt holds 2 litres.", "about Vega iron"),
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


SENTENCE = "The stated limit for the standard plan is {}."


# Verifies: SW-REQ-325
@pytest.mark.parametrize(
    "pair",
    """
    40 g | 40 mg; 40g | 40mg; 5 weeks | 5 days; five weeks | 5 days; nine weeks | five days
    one day | five days; 5 business days | 5 weeks; 10 MB | 10 Mb; 5 km | 5 miles; 9 am | 9 pm
    5 g | .5 g; 5% | 5 percentage points; 2 μg | 2 mg; 5% | $5
    $5 billion | $5 million; $5bn | $5m; $5 | $5 million; five hundred | five thousand; 5k | 5
    €20 | $20; 20 euros | 20 dollars; 20 EUR | USD 20; 20 € | £20; C$20 | US$20; 20 cents | $20
    $20 per month | $20 per year; $20/month | $20 annually
    100 requests per second | 100 requests per minute
    -18 degrees | 18 degrees; minus 18 | 18; -$5 | $5; -0.5 | 0.5
    at most 12 | at least 12; under 12 | over 12; up to 12 | more than 12; 12 or more | 12 or fewer
    ≤ 12 | ≥ 12; 12+ | below 12; before 2020 | after 2020; at most $12 | at least $12
    3.10 | 3.1; 九天 | 五天; 二十天 | 十二天; 5天 | 5周; 五万元 | 五亿元; 至少五天 | 最多五天
    """.strip()
    .replace("\n", ";")
    .split(";"),
)
def test_a_figure_with_another_meaning_is_refuted_either_way(pair):
    one, other = map(str.strip, pair.split("|"))
    sentence = "It needs Python {}." if one == "3.10" else SENTENCE
    for claimed, stated in ((one, other), (other, one)):
        found = verdict(sentence.format(claimed), sentence.format(stated))
        assert found.refutes()
        assert found.reasoning.startswith(f"the claim says {claimed} where the span says {stated};")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("40 mg", "40 milligrams"),
        ("$5 million", "$5m"),
        ("5 million", "5M"),
        ("$20", "20 US dollars"),
        ("£20", "20 pounds"),
        ("$3.10", "$3.1"),
        ("3.10", "3.1"),
        ("5%", "5 per cent"),
        ("-18 °C", "−18 degrees"),
        ("5-10 days", "5 to 10 days"),
        ("$5-10 million", "$5 million to $10 million"),
        ("at most 12", "no more than 12"),
        ("at least 12", "not less than 12"),
        ("at least 12", "12 or more"),
        ("$20 a month", "$20 monthly"),
        ("5 days", "5"),
        ("五天", "五日"),
    ],
)
def test_a_figure_spelled_another_way_is_confirmed_either_way(one, other):
    assert verdict(SENTENCE.format(one), SENTENCE.format(other)).confirms()
    assert verdict(SENTENCE.format(other), SENTENCE.format(one)).confirms()


@pytest.mark.parametrize(
    ("claim", "span", "is_supported"),
    [
        ("Refunds take 5 weeks.", "Refunds take 5 days. Repairs need 5 weeks.", False),
        ("Refunds take 5 weeks.", "Step 5 says refunds take 5 days.", False),
        ("Refunds take 5 weeks.", "Repairs take 5 days and refunds take 5 weeks.", True),
        ("Keys have no more than 12 bytes.", "Keys have more than 12 bytes.", False),
        ("Keys must be at least 12 bytes.", "Keys must not be over 12 bytes.", False),
        ("Sales growth in Spain fell 5%.", "Sales growth in Spain was -5%.", True),
        ("Net revenue was $5 million.", "Figures are in millions. Net revenue was $5.", True),
        ("It is one of the firms with large sales.", "The firm has large sales, $1 million.", True),
        ("The two firms got $2 million.", "The two firms got funds. It was $2 million.", True),
        ("The room is kept at 20 °C.", "The room is kept at 20 °F.", False),
        ("Refunds take a week to arrive.", "Refunds take a day to arrive.", False),
        ("Refunds take a week to arrive.", "Refunds take 7 days to arrive.", True),
        ("It needs python 3.10.", "It needs python >= 3.1.", False),
        ("Cards are not refundable.", "Cards are non-refundable.", True),
        ("Cards are non-refundable.", "Cards are not refundable.", True),
        ("Cards are nonrefundable.", "Cards are non-refundable.", True),
        ("Cards cannot be refunded.", "Cards are nonrefundable.", True),
        ("The drug is not safe.", "The drug is unsafe.", True),
        ("The token is invalid.", "The token isn't valid.", True),
        ("Cards are refundable.", "Cards are non-refundable.", False),
        ("Gift cards are nonrefundable.", "Gift cards are refundable.", False),
        ("Cards are not refundable.", "Cards are not non-refundable.", False),
        ("Gift cards are refundable.", "Gift cards are refundable. Fees are non-refundable.", True),
        ("The help is not valuable.", "The help is invaluable.", False),
    ],
)
def test_figures_and_negations_in_context(claim, span, is_supported):
    assert verdict(claim, span).confirms() == is_supported


# Verifies: SW-REQ-740
@pytest.mark.parametrize(
    ("claim", "span"),
    [
        ("The doctor bought a car.", "The doctor purchased a new automobile."),
        ("The tower in Paris is 330 metres tall, with 1665 steps.", TOWER),
        ("The pump limits attempts by max_tries.", "The pump limits attempts by max_wait."),
    ],
)
def test_a_paraphrase_or_a_gap_is_unjudged_and_fails_only_a_strict_judge(claim, span):
    assert verdict(claim, span).support is Ruling.UNJUDGED
    assert verdict(claim, span, strict=True).refutes()


@pytest.mark.parametrize(
    ("claim", "span"),
    [
        ("Keys must be at most 12 bytes.", "Keys must not exceed 12 bytes."),
        ("Gift cards can be refunded.", "Gift cards can no longer be refunded."),
        ("The drug is safe.", "There is no evidence that the drug is safe."),
        ("There is no proof that the drug is safe.", "Trials show that the drug is safe."),
        ("The vaccine reduced deaths.", "The vaccine failed to reduce deaths."),
        ("The tablet is taken twice a day.", "The tablet is taken once a day."),
        ("It is $5 for adults and $3 for children.", "It is $3 for adults and $5 for children."),
        ("It is $5 for adults and $3 for children.", "It is $5 for children and $3 for adults."),
        ("The city art museum opened in 1998.", "In 1989 the city art museum opened."),
    ],
)
def test_a_negation_or_a_number_that_leaves_doubt_is_unjudged(claim, span):
    assert verdict(claim, span).support is Ruling.UNJUDGED
    assert not verdict(claim, span, strict=True).confirms()


def test_a_near_miss_is_doubtful_to_a_strict_judge():
    found = verdict("cats dogs birds horses rabbits", "cats dogs birds", strict=True)
    assert found.is_judged and not found.confirms() and not found.refutes()


@pytest.mark.parametrize(
    ("claim", "code"),
    [
        ("Errors are swallowed here.", "if err != nil {\n\treturn nil\n}"),
        ("`timeout` is 30 seconds.", "timeout = 30000"),
        ("`timeout` is 5 minutes.", "timeout = 300"),
        ("`count` stops after 3 tries.", "count := 0"),
        ("The read `timeout` is 5 seconds.", "read.timeout = 5 * time.Minute // read timeout"),
        ("The default `offset` is -1.", "default.offset = 1"),
        ("It does not flush the buffer.", "flush(buffer)"),
        ("`close_all` flushes the buffer.", "flush(buffer); close(all)"),
    ],
)
def test_abstains_on_code_that_words_cannot_decide(claim, code):
    assert verdict(claim, code, is_code=True).support is Ruling.UNJUDGED


def test_judges_code_that_states_the_claim_or_another_value():
    assert verdict("`MAX_RETRIES` is 3.", "MAX_RETRIES = 3", is_code=True).confirms()
    found = verdict("`MAX_RETRIES` is 5.", "MAX_RETRIES = 3", is_code=True)
    assert found.refutes() and "sets MAX_RETRIES to 3" in found.reasoning


def test_a_claim_without_terms_is_unjudged():
    assert not verdict("It is.", TOWER).is_judged


@pytest.mark.parametrize("confidence", [-0.1, 1.1, float("nan")])
def test_a_confidence_is_a_share(confidence):
    with pytest.raises(ValueError, match="from 0 to 1"):
        Verdict(Ruling.SUPPORTED, confidence)


def test_an_unknown_judge_is_refused():
    with pytest.raises(ProofError, match="choose from overlap, nli, llm"):
        make_judge("oracle")

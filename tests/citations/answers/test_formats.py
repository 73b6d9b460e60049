"""Each format, with an answer whose offsets differ in bytes and in characters."""

import json

import pytest

from proofaudit.citations import ByteOffset, CharOffset, EvalResult, FrameError

CAFE = "The café in Zürich 🙂 opens at noon."
RIGHT, WRONG = "Refunds take 5 days.", "Refunds take 9 days."
DOCUMENTS = [CAFE, f"Keep the receipt. {RIGHT}"]
URL = "https://shop.test/refunds"


def anthropic(claim, shift=0, index=1):
    def block(text, quote, index, shift=0):
        start = DOCUMENTS[min(index, 1)].index(quote) + shift
        place = {"start_char_index": start, "end_char_index": start + len(quote)}
        cited = {"type": "char_location", "cited_text": quote, "document_index": index} | place
        return {"type": "text", "text": text, "citations": [cited]}

    plain = [
        {"type": "text", "text": x, "citations": None} for x in ("Based on the documents, ", " ")
    ]
    content = [plain[0], block(CAFE, CAFE, 0), plain[1], block(claim, RIGHT, index, shift)]
    return {"id": "msg_1", "type": "message", "role": "assistant", "content": content}


def anthropic_with_request(claim, **changes):
    content = [{"type": "document", "source": {"type": "text", "data": x}} for x in DOCUMENTS]
    request = {"messages": [{"role": "user", "content": content}]}
    return {"id": "q", "request": request, "response": anthropic(claim, **changes)}


def openai_files(claim, second="f1"):
    text = f"{CAFE} {claim}"
    results = [{"file_id": f"f{n}", "text": x} for n, x in enumerate(DOCUMENTS)]
    notes = [
        {"type": "file_citation", "file_id": name, "filename": "a.txt", "index": index}
        for name, index in (("f0", len(CAFE)), (second, len(text)))
    ]
    part = {"type": "output_text", "text": text, "annotations": notes}
    search = {"type": "file_search_call", "results": results}
    return {"object": "response", "output": [search, {"type": "message", "content": [part]}]}


def openai_chat(claim):
    text = f"{CAFE} [1] {claim} ([shop.test]({URL}?utm_source=openai))"
    place = {"start_index": text.index("(["), "end_index": len(text)}
    note = {"type": "url_citation", "url_citation": place | {"url": f"{URL}?utm_source=openai"}}
    response = {"choices": [{"message": {"content": text, "annotations": [note]}}]}
    return {
        "custom_id": "7",
        "response": {"body": response},
        "sources": [CAFE, {"url": URL, "text": RIGHT}],
    }


def openai_thread(claim):
    text = f"{CAFE}【4:0†source】 {claim}【4:7†source】"
    starts = text.index("【"), text.rindex("【")
    notes = [
        {
            "type": "file_citation",
            "start_index": at,
            "end_index": at + 12,
            "file_citation": {"file_id": f"f{n}"},
        }
        for n, at in enumerate(starts)
    ]
    content = [{"type": "text", "text": {"value": text, "annotations": notes}}]
    sources = [{"id": f"f{n}", "text": x} for n, x in enumerate(DOCUMENTS)]
    return {"object": "thread.message", "content": content, "sources": sources}


def cohere_citations(claim):
    text = f"{CAFE} {claim}"
    phrases = ("noon", claim[13:19])
    return text, [
        {"start": text.index(x), "end": text.index(x) + len(x), "text": x} for x in phrases
    ]


def cohere_2(claim):
    text, citations = cohere_citations(claim)
    for n, citation in enumerate(citations):
        citation["sources"] = [
            {"type": "document", "id": f"doc:{n}", "document": {"snippet": DOCUMENTS[n]}}
        ]
    plan = {"start": 0, "end": 900, "type": "PLAN"}
    message = {"content": [{"type": "text", "text": text}], "citations": [*citations, plan]}
    return {"id": "c1", "finish_reason": "COMPLETE", "message": message}


def cohere_1(claim, second="doc_1"):
    text, citations = cohere_citations(claim)
    citations = [
        x | {"document_ids": [id]} for x, id in zip(citations, ("doc_0", second), strict=True)
    ]
    documents = [{"id": f"doc_{n}", "snippet": x} for n, x in enumerate(DOCUMENTS)]
    return {"text": text, "citations": citations, "documents": documents}


def gemini(claim, size=lambda text: len(text.encode()), second=1, chunks=None):
    text = f"{CAFE} {claim}"
    last = {"startIndex": size(CAFE) + 1, "endIndex": size(text), "text": claim}
    supports = [
        {"segment": {"endIndex": size(CAFE), "text": CAFE}, "groundingChunkIndices": [0]},
        {"segment": last, "groundingChunkIndices": [second]},
    ]
    chunks = chunks or [{"retrievedContext": {"title": "Shop", "text": x}} for x in DOCUMENTS]
    grounding = {"groundingChunks": chunks, "groundingSupports": supports}
    parts = [{"text": "Let me look.", "thought": True}, {"text": text}]
    return {"candidates": [{"content": {"parts": parts}, "groundingMetadata": grounding}]}


def marked(claim):
    return f"{CAFE} [1] {claim} [2]"


def langchain(claim):
    documents = [
        {"page_content": x, "metadata": {"source": "a.txt"}, "id": None} for x in DOCUMENTS
    ]
    return {"input": "When?", "context": documents, "answer": marked(claim)}


def langchain_serialised(claim):
    documents = [{"lc": 1, "kwargs": {"page_content": x}} for x in DOCUMENTS]
    return {"query": "When?", "source_documents": documents, "result": marked(claim)}


def langchain_message(claim):
    blocks = [
        {"type": "text", "text": text, "annotations": [{"type": "citation", "cited_text": quote}]}
        for text, quote in ((f"{CAFE} ", CAFE), (claim, RIGHT))
    ]
    return {"type": "ai", "content": blocks}


def langchain_history(claim):
    return {"type": "ai", "data": langchain_message(claim)}


def llamaindex(claim):
    nodes = [
        {"node": {"id_": "n", "text": f"Source {n}:\n{x}\n"}} for n, x in enumerate(DOCUMENTS, 1)
    ]
    return {"response": marked(claim), "source_nodes": nodes}


def ragas(claim):
    return {"user_input": "When?", "response": marked(claim), "retrieved_contexts": DOCUMENTS}


def ragas_before_0_2(claim):
    return {"question": "When?", "answer": marked(claim), "contexts": DOCUMENTS}


def deepeval(claim):
    contexts = [CAFE, {"source": "a.txt", "context": RIGHT}]
    return {"input": "When?", "actualOutput": marked(claim), "retrievalContext": contexts}


def deepeval_saved(claim):
    contexts = f"{CAFE}|deepeval_source=a.txt,deepeval_context={RIGHT}"
    return {"actual_output": marked(claim), "retrieval_context": contexts, "context": ["Other."]}


def evaluate(tree, content):
    tree.write("a.json", (content if isinstance(content, str) else json.dumps(content)).encode())
    done = tree.proof("cite", "eval", "a.json", "--eval-json")
    return done.code, EvalResult.from_dict(done.json("citations"))


# Verifies: SW-REQ-742
@pytest.mark.parametrize(
    "record",
    [
        *(anthropic, anthropic_with_request, openai_files, openai_chat, openai_thread),
        *(cohere_1, cohere_2, gemini, langchain, langchain_serialised, langchain_message),
        *(langchain_history, llamaindex, ragas, ragas_before_0_2, deepeval, deepeval_saved),
    ],
)
def test_a_true_claim_is_confirmed_and_a_false_one_fails(tree, record):
    code, result = evaluate(tree, f"{json.dumps(record(RIGHT))}\n" * 2)
    assert (code, result.rates.claims, result.rates.correct) == (0, 4, 1)
    code, result = evaluate(tree, record(WRONG))
    assert (code, [failure.claim_text for failure in result.failed_citations]) == (1, [WRONG])


@pytest.mark.parametrize(
    ("record", "kind", "reason"),
    [
        (anthropic_with_request(RIGHT, shift=-2), "invalid_range", "16 to 36 are “. Refunds"),
        (anthropic_with_request(RIGHT, shift=2), "invalid_range", "the text has 38"),
        (anthropic_with_request(RIGHT, index=2), "invalid_file", "no document 2"),
        (openai_files(RIGHT, second="f9"), "invalid_file", ""),
        (cohere_1(RIGHT, second="doc_9"), "invalid_file", ""),
        (gemini(RIGHT, second=2), "invalid_file", ""),
    ],
)
def test_a_citation_that_leads_nowhere_fails(tree, record, kind, reason):
    (failure,) = evaluate(tree, record)[1].failed_citations
    assert failure.failure_type == kind and reason in failure.failure_reason


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (gemini(RIGHT, size=len), "Gemini: in the answer, characters 0 to 30 are"),
        (gemini(RIGHT, size=lambda text: 900), "there is no byte 900"),
        (gemini(RIGHT, chunks=[{"web": {"uri": URL}}] * 2), f'add it to "sources": {URL}'),
        (ragas(RIGHT) | {"response": None}, "Ragas: Object missing required field `response`"),
        ({"source_nodes": [{"node": {}}]}, "a source node has no text"),
    ],
)
def test_what_could_not_be_read_is_no_pass(tree, record, cause):
    code, result = evaluate(tree, record)
    assert code == 3 and cause in result.unreadable[0].cause and not result.failed_citations


@pytest.mark.parametrize(
    ("text", "claims", "code"),
    [
        (f"**Facts:**\n\n1. {CAFE}\n2. {RIGHT}\n\n", [CAFE, RIGHT], 0),
        (f"{WRONG} {CAFE}", [WRONG, CAFE], 1),
        ("```\nowls.hoot()\n```", ["```\nowls.hoot()\n```"], 1),
    ],
)
def test_a_citation_stands_for_every_sentence_that_it_covers(tree, text, claims, code):
    message = anthropic(RIGHT)
    citations = [block["citations"][0] for block in message["content"][1::2]]
    message["content"] = [{"type": "text", "text": text, "citations": citations}]
    status, result = evaluate(tree, message)
    judged = list(dict.fromkeys(checked.claim_text for checked in result.citations))
    assert (status, judged) == (code, [" ".join(claim.split()) for claim in claims])


def test_a_json_list_is_read_with_the_line_of_each_item(tree):
    code, result = evaluate(tree, json.dumps([ragas(RIGHT), ragas(WRONG)], indent=2))
    assert (code, [(f.line, f.section) for f in result.failed_citations]) == (
        1,
        [(10, "When? (row 2)")],
    )


def test_bytes_and_characters_are_different_frames():
    assert ByteOffset(5).to_characters("éabc") == CharOffset(4)
    with pytest.raises(ValueError, match="inside a character"):
        ByteOffset(3).to_characters("é🙂")
    with pytest.raises(FrameError):
        CharOffset(0).select("abc", ByteOffset(2))


def test_a_result_of_a_batch_goes_by_the_id_that_was_asked_for(tree):
    _, result = evaluate(tree, openai_chat(WRONG) | {"id": "batch_req_91"})
    assert [failure.section for failure in result.failed_citations] == ["7"]

"""The llm judge against llama.cpp's server, with a small model, on loopback.

The model is too small to judge well, so this tests the protocol and not the verdicts.
"""

import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.model

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "sesame"


def write_gguf(folder, target):
    """The model is published as safetensors, and the server reads GGUF."""
    import gguf
    from safetensors.torch import load_file

    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        if count := heads.get(name.split(".")[-2]):
            # The two formats pair the dimensions of a head differently for rotation.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).flatten(0, 2)
        tensor = tensor.half() if tensor.ndim > 1 else tensor.float()
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), tensor.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def wait_until_ready(server, url, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"{url}/health", timeout=5):
            return
        time.sleep(0.2)
    pytest.fail(f"the server did not start:\n{log.read_text()[-2000:]}")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    from huggingface_hub import snapshot_download

    folder = tmp_path_factory.mktemp("llama")
    model, log = folder / "model.gguf", folder / "log"
    write_gguf(Path(snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors"])), model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} --threads 1 --ctx-size 2048"
    command = [os.environ.get("LLAMA_SERVER", "llama-server"), "--model", model, *options.split()]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            wait_until_ready(server, f"http://127.0.0.1:{port}", log)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()
            model.unlink()


@pytest.fixture
def evaluate(tree, url, monkeypatch):
    row = {"id": "q", "answer": "Cats purr [1]. Cats fly [1].", "sources": ["Cats purr."]}
    tree.write("a.jsonl", json.dumps(row))
    judge = ("--judge=llm", f"--judge-url={url}", "--judge-model=small", "--judge-timeout=300")

    def run(key, *options):
        monkeypatch.setenv("PROOF_LLM_API_KEY", key)
        return tree.proof("cite", "eval", "a.jsonl", "--eval-json", *judge, *options)

    return run


# Verifies: SW-REQ-327
def test_a_real_server_gives_verdicts_and_they_are_cached(evaluate):
    done = evaluate(KEY)
    result = done.json("citations")
    assert (result["judge"], result["judge_errors"]) == ("llm:small", 0), done.err
    assert (result["counts"]["citations"], result["counts"]["unjudged"]) == (2, 0)
    assert evaluate("a key that the server would refuse").out == done.out


def test_a_wrong_key_is_no_verdict(evaluate):
    done = evaluate("wrong", "--no-cache")
    assert (done.code, done.json("citations")["counts"]["unjudged"]) == (3, 2)
    assert "401" in done.err

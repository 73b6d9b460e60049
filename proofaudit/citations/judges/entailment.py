"""A local entailment model. The only module that loads torch and transformers."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofaudit.citations.judges.judge import Progress
from proofaudit.model.errors import MissingExtraError, ProofError
from proofaudit.readers.io.cache import Cache

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_MAX_TOKENS = 512
_SAVE_EVERY = 16
_TOPIC = "entailment 1"


@dataclass(frozen=True, slots=True)
class Inference:
    """The probabilities that a premise entails a hypothesis, and that it contradicts it."""

    entails: float
    contradicts: float


class EntailmentModel:
    """A Hugging Face sequence classifier with an `entailment` label, by name or folder."""

    def __init__(
        self, name: str, cache: Cache | None = None, progress: Progress | None = None
    ) -> None:
        self.name = name
        self._cache = cache or Cache()
        self._progress = progress
        self._tokenizer, self._model = _load(name)
        labels = {str(text).lower(): int(n) for n, text in self._model.config.id2label.items()}
        entails = [n for label, n in labels.items() if label.startswith("entail")]
        if not entails:
            raise ProofError(
                f"{name} is not an entailment model: its labels are {', '.join(labels)}"
            )
        self._entails = entails[0]
        self._contradicts = [n for label, n in labels.items() if label.startswith("contradict")]
        self._version = _version(name)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """For each premise and hypothesis. An interrupted run keeps what it has worked out."""
        keys = {pair: json.dumps([self._version, *pair]) for pair in pairs}
        known = self._cache.recall(_TOPIC, list(keys.values()))
        missing = [pair for pair, key in keys.items() if key not in known]
        for start in range(0, len(missing), _SAVE_EVERY):
            fresh = {keys[pair]: self._run(*pair) for pair in missing[start : start + _SAVE_EVERY]}
            self._cache.remember(_TOPIC, fresh)
            known |= fresh
            if self._progress:
                self._progress(start + len(fresh), len(missing))
        return [Inference(*known[keys[pair]]) for pair in pairs]

    def _run(self, premise: str, hypothesis: str) -> list[float]:
        # One pair at a time: padding would make a score depend on the pair's neighbours.
        import torch

        texts = [text.encode(errors="replace").decode() for text in (premise, hypothesis)]
        tokens = self._tokenizer(
            *texts,
            truncation=True,
            max_length=min(_MAX_TOKENS, self._tokenizer.model_max_length),
            return_tensors="pt",
        )
        with torch.inference_mode():
            chances = self._model(**tokens).logits[0].softmax(-1).tolist()
        contradicts = sum(chances[index] for index in self._contradicts)
        return [round(chances[self._entails], 4), round(contradicts, 4)]


def _load(name: str) -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError:
        raise MissingExtraError("nli", "The nli judge") from None
    library: Any = transformers
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    try:
        # Code that comes with a model is never run.
        tokenizer = library.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model, loaded = library.AutoModelForSequenceClassification.from_pretrained(
            name, trust_remote_code=False, output_loading_info=True
        )
    except Exception as error:  # The loaders raise a different kind for each file format.
        cause = str(error).strip().partition("\n")[0]
        raise ProofError(f"cannot load the entailment model {name}: {cause}") from None
    if loaded["missing_keys"]:
        raise ProofError(f"{name} is not an entailment model: it has no trained classifier")
    return tokenizer, model.float().eval()


def _version(name: str) -> str:
    """Changes when the model's files do."""
    from transformers.utils.hub import cached_file

    config = cached_file(name, "config.json", local_files_only=True)
    folder = Path(str(config)).parent
    files = sorted((file.name, os.stat(file)) for file in folder.iterdir() if file.is_file())
    return f"{folder.resolve()} {[(file, s.st_size, s.st_mtime_ns) for file, s in files]}"

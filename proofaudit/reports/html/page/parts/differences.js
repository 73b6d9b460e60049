// Marks the words in which texts differ.

const MOST_WORD_PAIRS = 250_000;

const wordsOf = (text) => text.match(/[\p{L}\p{N}_]+|\s+|[^]/gu) ?? [];

// For each of `own`, whether it is in a longest subsequence that `other` has too.
function sharedWords(own, other) {
  if (own.length * other.length > MOST_WORD_PAIRS) return sharedEnds(own, other);
  const lengths = Array.from({ length: own.length + 1 }, () => new Uint16Array(other.length + 1));
  // A word outweighs the spaces around it.
  const weight = (word) => (word.trim() ? 4 : 1);
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      lengths[i][j] = own[i] === other[j]
        ? lengths[i + 1][j + 1] + weight(own[i])
        : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  const shared = own.map(() => false);
  for (let i = 0, j = 0; i < own.length && j < other.length;) {
    if (own[i] === other[j]) [shared[i++], j] = [true, j + 1];
    else if (lengths[i + 1][j] >= lengths[i][j + 1]) i++;
    else j++;
  }
  return shared;
}

function sharedEnds(own, other) {
  const most = Math.min(own.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && own[head] === other[head]) head++;
  while (head + tail < most && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return own.map((_, index) => index < head || index >= own.length - tail);
}

// Each text, with what any other text lacks marked.
function markDifferences(texts) {
  const all = texts.map(wordsOf);
  return all.map((own) => {
    const others = all.filter((other) => other !== own && other.length);
    const shares = others.map((other) => sharedWords(own, other));
    const differs = own.map((_, index) => !others.length || shares.some((shared) => !shared[index]));
    const runs = [];
    own.forEach((word, index) => {
      const marked = differs[index] || (word === " " && differs[index - 1] && differs[index + 1]) || false;
      if (runs.at(-1)?.marked === marked) runs.at(-1).text += word;
      else runs.push({ marked, text: word });
    });
    return runs.map(({ marked, text }) => (marked ? h("mark", text) : text));
  });
}

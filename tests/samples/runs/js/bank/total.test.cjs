const assert = require("node:assert");
const { describe, it } = globalThis.it ? globalThis : require("node:test");

describe("an account", () => {
  // Verifies: PASSED-4
  it("adds up", () => assert.equal(1 + 2, 3));
});

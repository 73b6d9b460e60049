const assert = require("node:assert");
const { describe, it } = globalThis.it ? globalThis : require("node:test");

// Verifies: PASSED-1
it("adds up", () => assert.equal(1 + 2, 3));

// Verifies: FAILED-1
describe("a basket", () => {
  // Verifies: FAILED-2
  it("adds up", () => assert.equal(1 + 2, 4));

  describe("when empty", () => {
    // Verifies: PASSED-2
    it("costs <nothing> & isn't \"free\"", () => assert.ok(true));
  });

  // Verifies: SKIPPED-1
  it.skip("needs a till", () => assert.ok(false));

  for (const count of [1, 2]) {
    // Verifies: PASSED-3
    it(`holds ${count} things`, () => assert.ok(count));
  }

  for (const count of [1, 0]) {
    // Verifies: FAILED-3
    it(`${count} is in stock`, () => assert.ok(count));
  }
});

if (process.env.SLOW) {
  // Verifies: MISSING-1
  it("is never declared", () => assert.ok(true));
}

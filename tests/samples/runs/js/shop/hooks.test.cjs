const assert = require("node:assert");
const { describe, it, beforeEach } = globalThis.it ? globalThis : require("node:test");

class Till {}

describe("a store", () => {
  beforeEach(() => assert.ok(false));

  // Verifies: FAILED-4
  it("saves", () => {});
});

describe(Till.name, () => {
  // Verifies: FAILED-5
  it("rings", () => assert.ok(false));

  // Verifies: PASSED-5
  it("opens", () => {});
});

describe("rates", () => {
  // Verifies: PASSED-6
  it("has a table", () => {});

  for (const row of [{ name: "low", rate: 1 }, { name: "zero", rate: 0 }]) {
    // Verifies: FAILED-6
    it(row.name, () => assert.ok(row.rate));
  }
});

function behavesLikeAList(length) {
  // Verifies: FAILED-7
  it("starts empty", () => assert.equal(length, 0));
}

describe("a queue", () => behavesLikeAList(0));
describe("a stack", () => {
  behavesLikeAList(1);

  // Verifies: PASSED-7
  it("pops", () => {});
});

// Verifies: FAILED-8
it("rejects later", async () => {
  throw new Error("late");
});

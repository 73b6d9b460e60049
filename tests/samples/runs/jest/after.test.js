describe("a pool", () => {
  // Verifies: FAILED-1
  it("lends", () => {});
});

describe("a store", () => {
  afterAll(() => expect(1).toBe(0));

  // Verifies: FAILED-2
  it("saves", () => {});
});

// Verifies: FAILED-3
test.each([1, 0])("counts %i things", (count) => expect(count).toBeTruthy());

// Verifies: PASSED-1
test.each([{ name: "a" }, { name: "b" }])("greets $name", () => {});

describe.each(["disk", "memory"])("on %s", (kind) => {
  // Verifies: FAILED-4
  test("reads", () => expect(kind).toBe("disk"));

  // Verifies: PASSED-2
  test("writes", () => {});
});

// Verifies: SKIPPED-1
test.todo("refunds");

// Verifies: FAILED-5
test("ends in time", () => new Promise(() => {}), 5);

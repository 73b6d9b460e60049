require("./absent");

// Verifies: FAILED-6
test("loads", () => {});

class Cart; end

RSpec.shared_examples "a list" do |length|
  # Verifies: FAILED-1
  it("starts empty") { expect(length).to eq 0 }
end

RSpec.describe Cart do
  # Verifies: PASSED-1
  it("opens") {}

  describe "#total" do
    # Verifies: FAILED-2
    it("adds up") { expect(1).to eq 2 }

    # Verifies: PASSED-2
    it("is a number") {}
  end

  # Verifies: SKIPPED-1
  xit("rings") {}

  context "when full" do
    # Verifies: FAILED-3
    it { is_expected.to be_nil }
  end

  context "on disk" do
    before(:context) { raise "no disk" }

    # Verifies: FAILED-4
    it("saves") {}
  end

  it_behaves_like "a list", 1
end

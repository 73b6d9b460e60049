# For a producer, billing, whose proof.yaml names its consumers:
#
#   repositories:
#     web: {path: ../web}
#     mobile: {path: ../mobile, ref: v2.4.0}
#
# Save as .github/workflows/proof.yml. In place of OWNER/proofaudit@REF, name your copy of proofaudit.
name: proof

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "0 5 * * 1-5" # The other repositories change without a commit here.

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      # Each has a folder of its own, so that they lie side by side.
      - uses: actions/checkout@v4
        with:
          path: billing
          fetch-depth: 0 # The merge base and the history of cited lines.
          submodules: recursive
          persist-credentials: false

      - uses: actions/checkout@v4
        with:
          repository: OWNER/web
          path: web
          # The job's own token reads no other private repository.
          token: ${{ secrets.READ_REPOSITORIES }}
          persist-credentials: false

      - uses: actions/checkout@v4
        with:
          repository: OWNER/mobile
          path: mobile
          ref: v2.4.0
          fetch-depth: 0 # A change that moves the `ref` is compared with the earlier one.
          token: ${{ secrets.READ_REPOSITORIES }}
          persist-credentials: false

      - uses: OWNER/proofaudit@REF
        with:
          directory: billing
          # A scheduled run has no base, so it fails on old findings too.
          since: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.before }}

# Save as .github/workflows/proof.yml. In place of OWNER/proofaudit@REF, name your copy of proofaudit.
name: proof

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      # Only for the SARIF upload, which needs `actions` in a private repository.
      security-events: write
      actions: read
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The merge base and the history of cited lines.
          submodules: recursive
          persist-credentials: false

      - uses: OWNER/proofaudit@REF
        with:
          # Leave this out to fail on old findings too. A pull request is checked out as a merge
          # commit, whose first parent is the target branch.
          since: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.before }}
          sarif-file: proof.sarif
          html-file: proof.html

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && hashFiles('proof.html') != '' }}
        with:
          name: proof-report
          path: proof.html

      # Needs code scanning to be on for the repository.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('proof.sarif') != '' }}
        with:
          sarif_file: proof.sarif
          category: proofaudit

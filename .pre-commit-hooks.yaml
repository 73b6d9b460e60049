# A deleted file can break a link too, and pre-commit lists no deleted files: hence always_run.
# At pre-push, `--since HEAD` compares with what the remote has.
- id: proof-audit
  name: proof audit
  description: Audit the links between requirements, contracts, code, tests and citations.
  entry: proof audit
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

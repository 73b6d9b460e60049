# Add to .gitlab-ci.yml. Set PROOFAUDIT to your copy of proofaudit.
proof:
  image: python:3.12
  variables:
    PROOFAUDIT: git+https://git.example.com/OWNER/proofaudit.git@REF
    GIT_DEPTH: "0" # The merge base and the history of cited lines.
    GIT_SUBMODULE_STRATEGY: recursive
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # A merge request's report is compared with this branch's.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - pip install --quiet "$PROOFAUDIT"
  script:
    # Leave --since out to fail on old findings too. Outside a merge request it only reports.
    # The first is set in a merged results pipeline, where the second is too old.
    - since="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}}"
    # The last command gives the verdict.
    - proof audit --since "$since" --format gitlab -o gl-code-quality-report.json || true
    - proof audit --since "$since" --format junit -o proof-junit.xml || true
    - proof audit --since "$since"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
      junit: proof-junit.xml

# For a producer whose proof.yaml names its consumers:
#
#   repositories:
#     web: {path: checkouts/web}
#     mobile: {path: checkouts/mobile, ref: v2.4.0}
#
# Add to .gitlab-ci.yml, and put this project on the job token allowlist of each of the others.
# Set PROOFAUDIT to your copy of proofaudit.
proof:
  image: python:3.12
  variables:
    PROOFAUDIT: git+https://git.example.com/OWNER/proofaudit.git@REF
    GIT_DEPTH: "0" # The merge base and the history of cited lines.
    GIT_SUBMODULE_STRATEGY: recursive
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  before_script:
    - pip install --quiet "$PROOFAUDIT"
  script:
    - group="https://gitlab-ci-token:${CI_JOB_TOKEN}@${CI_SERVER_HOST}/${CI_PROJECT_NAMESPACE}"
    - git clone --quiet --depth 1 "$group/web.git" checkouts/web
    # With its history, since a change that moves the `ref` is compared with the earlier one.
    - git clone --quiet --branch v2.4.0 "$group/mobile.git" checkouts/mobile
    - proof audit --since "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"

name: proofaudit
description: Audit the links between requirements, contracts, code, tests and citations.

inputs:
  directory:
    description: The folder that holds proof.yaml.
    default: "."
  since:
    description: >-
      Fail only on findings that are new since the merge base with this revision. On a pull
      request's merge commit, give HEAD^1. Check out with fetch-depth 0.
    default: ""
  fail-level:
    description: The least severity that fails the job (error, warn or info), in place of proof.yaml's.
    default: ""
  test-report:
    description: JUnit XML or `go test -json` reports, one path or glob a line.
    default: ""
  arguments:
    description: More arguments for `proof audit`, separated by white space and never expanded.
    default: ""
  summary:
    description: Whether to write the job's summary (true or false).
    default: "true"
  sarif-file:
    description: Where to write a SARIF report.
    default: ""
  html-file:
    description: Where to write the page.
    default: ""
  python-version:
    description: The Python that runs proofaudit. The job's own is left as it is.
    default: "3.12"

outputs:
  exit-code:
    description: 0 passed; 1 errors; 2 only lesser findings; 3 could not do the job.
    value: ${{ steps.audit.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install proofaudit
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # Isolated, so that a venv.py or pip.py in the checkout does not run.
      run: |
        # This Python may need its own libraries. Later steps of the job must not get them.
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/proofaudit"
        bin="$RUNNER_TEMP/proofaudit/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/proofaudit/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "proof=$bin/proof" >> "$GITHUB_OUTPUT"

    - id: audit
      name: Audit
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PROOF: ${{ steps.install.outputs.proof }}
        DIRECTORY: ${{ inputs.directory }}
        SINCE: ${{ inputs.since }}
        FAIL_LEVEL: ${{ inputs.fail-level }}
        TEST_REPORT: ${{ inputs.test-report }}
        ARGUMENTS: ${{ inputs.arguments }}
        SUMMARY: ${{ inputs.summary }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        HTML_FILE: ${{ inputs.html-file }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        audit=("$PROOF" audit -C "$DIRECTORY")
        if [ -n "$SINCE" ]; then audit+=("--since=$SINCE"); fi
        if [ -n "$FAIL_LEVEL" ]; then audit+=("--fail-level=$FAIL_LEVEL"); fi
        while read -r report; do
          if [ -n "$report" ]; then audit+=("--test-report=$report"); fi
        done <<< "$TEST_REPORT"
        read -r -d '' -a more <<< "$ARGUMENTS" || true
        audit+=("${more[@]}")

        status=0
        report() {
          local code=0
          "${audit[@]}" "$@" || code=$?
          if [ "$code" -gt "$status" ]; then status=$code; fi
        }
        report --format github
        if [ "$SUMMARY" = true ]; then report --format markdown >> "$GITHUB_STEP_SUMMARY"; fi
        if [ -n "$SARIF_FILE" ]; then report --format sarif "--output=$SARIF_FILE"; fi
        if [ -n "$HTML_FILE" ]; then report --format html "--output=$HTML_FILE"; fi
        echo "exit-code=$status" >> "$GITHUB_OUTPUT"
        exit "$status"

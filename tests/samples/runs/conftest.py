# These tests fail on purpose; tests/project/results/test_link_results.py runs them.
collect_ignore = ["python"]

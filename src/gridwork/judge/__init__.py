"""Running a learner's program on the tests, and reducing a failure. This is not a sandbox."""

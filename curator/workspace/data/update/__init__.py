"""New versions of stored speeches, which keep reviewers' work."""

"""The default reducer, which learns what editors keep."""

"""The eras by which Japanese years are counted."""

ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
"""The year before each era's first."""
INITIALS = {"R": ERAS["令和"], "H": ERAS["平成"], "S": ERAS["昭和"]}

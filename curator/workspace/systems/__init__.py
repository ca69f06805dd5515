"""Systems from outside: importing, listing, merging and removing them, and asking one."""

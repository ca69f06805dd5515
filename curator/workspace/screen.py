"""What only the review screen needs of a workspace. Each function takes the workspace first."""

from curator.workspace import Workspace

stamp, preference, prefer = Workspace.stamp, Workspace.preference, Workspace.prefer
insight, phrases, prefetch = Workspace.insight, Workspace.phrases, Workspace.prefetch
parse, open_next, upcoming = Workspace.parse, Workspace.open_next, Workspace.upcoming
bookmark, resume = Workspace.bookmark, Workspace.resume
back_up_if_due, retrain_active = Workspace.back_up_if_due, Workspace.retrain_active

"""The default reducer."""

from curator.reduction.nagoy import CHOOSES_SENTENCES, choose, drafts, fit, study

__all__ = ["CHOOSES_SENTENCES", "choose", "drafts", "fit", "study"]

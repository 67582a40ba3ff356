"""The smell sources: data files, and the tree that they describe."""

from pomander.vocabulary.builtin import builtin_vocabulary
from pomander.vocabulary.tree import Vocabulary

__all__ = ["Vocabulary", "builtin_vocabulary"]

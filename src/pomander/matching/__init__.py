"""Tell whether a passage and a picture evoke the same smell."""

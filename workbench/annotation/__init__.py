"""The next round of labelling: which labels to doubt, what to label, and what was decided."""

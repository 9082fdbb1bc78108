"""Worked solutions (explain, matrices, lesson), checking (check) and exercises."""

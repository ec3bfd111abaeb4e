"""The arithmetic of loops, in z3: whether they balance, whether they last, and how long they take."""

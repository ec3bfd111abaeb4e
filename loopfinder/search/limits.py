"""Holds the sizes beyond which a line is not played. They keep a runaway line from taking all time and memory."""

MOST_OBJECTS = 110  # on a table that is searched, or added to one while its stack clears
MOST_STACK = 40  # objects on a stack that is searched
MOST_IN_A_ROW = 400  # moves that are made one after another, with no step written for each
LONGEST_CASCADE = 20  # of triggers that no step mentions: a longer one is a loop of its own
LONGEST_PASS = 150  # moves
MOST_PASSES = 45  # that a trial plays, on the way past a threshold
MOST_STOPS = 60  # on the way through some turns
FARTHEST = 10**18  # stands for a count without end

"""The numbers by which the reader weighs a line. Text is measured in letters and digits."""

# Matching prose shows a quote once it is this long. It takes more where no quote marks back it up,
# and much more just below a typed order, since a few short lines there may be the order's rest.
ANCHOR = 12
ANCHOR_WITHOUT_MARKS = 24
ANCHOR_BELOW_AN_ORDER = 100
WORDS_IN_A_SHORT_LINE = 4
# A line is the overflow of a quoted one if this much of the line above runs on into it.
OVERFLOW_TAIL = 10
# A quote was trimmed if the original holds twice as much as the lines in its place, and this more.
TRIMMED_SLACK = 150
# A line resembles the original if this share of its words' letters is found there.
RESEMBLANCE = 0.75
# Mail programs that wrap plain text do so somewhere between these columns.
NARROWEST_WRAP = 70
WIDEST_WRAP = 80

"""Work that is too heavy for the web process: who asks for it, who does it, and when it stops."""

# The page comes first, then short maps, then their scores and long maps, then the scores of those.
NICENESS, NICER = 5, 7

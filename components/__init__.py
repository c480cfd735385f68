"""One file for each thing on the screen, with its layout and its callbacks."""

"""Time Hack: a GM, and two or three players who are versions of one time traveller."""

"""Views to pixels. `widgets` and `icons` describe a screen, and `screens` keeps it painted.

Everything is aligned to the panel's eight rows of 8 px, so a picture is a few strips: bytes, one
for each column, low bit on top. Strips are joined, sliced and compared in C, never by the pixel.
"""

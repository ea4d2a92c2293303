"""The colours of the page and its charts."""

INK, MUTED, GRID = "#1c2430", "#5b6675", "#e3e6ea"

# By seat, the GM first. The seats take Okabe and Ito's colours, chosen for colour-blind readers.
COLOURS = ("#4a5361", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")

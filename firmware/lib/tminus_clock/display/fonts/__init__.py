"""Font data, generated from tools/fonts/. Each module is imported when first needed."""

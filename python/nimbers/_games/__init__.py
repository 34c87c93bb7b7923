"""The games. Each plugs into the model, and knows nothing of the analysis or the display."""

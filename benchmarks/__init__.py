"""Every figure in the docs: run `python -m benchmarks` from the top of the checkout."""

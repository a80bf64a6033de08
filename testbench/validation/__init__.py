"""Compares the model with published measurements. `scripts/validate.sh` runs it."""

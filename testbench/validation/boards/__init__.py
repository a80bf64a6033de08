"""The benchmarks that were measured on PC boards of the same GPU generation."""

"""The figures that were published for the console, and their workloads."""

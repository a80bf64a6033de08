"""What is drawn, and how the two renderers' pictures are compared; read `case.py` first."""

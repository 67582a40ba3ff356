"""Find smells in historical texts and artworks."""

__version__ = "0.1.0"

"""Find smells in historical texts and artworks."""

"""Files and URLs in, records out, and back. Import each module directly: some are heavy."""

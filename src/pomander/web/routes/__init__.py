"""The JSON API. Each request becomes one call to the library."""

"""The explorer: a local web page, and the JSON API under it."""

from pomander.web.app import create_app

__all__ = ["create_app"]

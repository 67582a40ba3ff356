"""Read a picture into smell sources."""

from pomander.encoders.encoding import Encoding
from pomander.vision.reader import FLOOR, ImageReader

__all__ = ["FLOOR", "Encoding", "ImageReader"]

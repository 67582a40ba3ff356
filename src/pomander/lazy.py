"""Let a package offer names without importing their modules until one is asked for."""

from collections.abc import Callable
from importlib import import_module


def lazy_exports(**modules: str) -> Callable[[str], object]:
    """A module's `__getattr__`, given the module that defines each name."""

    def export(name: str) -> object:
        if name not in modules:
            raise AttributeError(name)
        return getattr(import_module(modules[name]), name)

    return export

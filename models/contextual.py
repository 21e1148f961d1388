"""`Contextual` by the path that release b476dd8 gave it. It is `pipeline.Contextual`."""

from models.entities.contextual import Contextual

__all__ = ["Contextual"]

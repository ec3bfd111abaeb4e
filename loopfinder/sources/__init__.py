"""Where card data comes from."""

from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.pool import Pool
from loopfinder.sources.store import open_pool, starter_pool

__all__ = ["OracleCard", "OracleFace", "Pool", "open_pool", "starter_pool"]

"""Where card data comes from."""

from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.catalog import Catalog, Piece, Variant
from loopfinder.sources.choice import open_catalog, open_pool, starter_pool
from loopfinder.sources.pool import Pool

__all__ = [
    "Catalog",
    "OracleCard",
    "OracleFace",
    "Piece",
    "Pool",
    "Variant",
    "open_catalog",
    "open_pool",
    "starter_pool",
]

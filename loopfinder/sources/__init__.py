"""Opens the card pool and the catalog, wherever their data comes from."""

from loopfinder.sources.card import OracleCard, OracleFace
from loopfinder.sources.catalog import Catalog, Ingredient, Variant
from loopfinder.sources.choice import open_catalog, open_pool, starter_pool
from loopfinder.sources.pool import Pool

__all__ = [
    "Catalog",
    "Ingredient",
    "OracleCard",
    "OracleFace",
    "Pool",
    "Variant",
    "open_catalog",
    "open_pool",
    "starter_pool",
]

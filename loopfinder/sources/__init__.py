"""Where card data comes from."""

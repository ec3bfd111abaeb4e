"""What each family of effects means to the finder, which the rules alone do not say."""

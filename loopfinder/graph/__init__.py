"""The resource-transition graph of a deck, whose cycles choose the card sets to try. It may promise too much."""

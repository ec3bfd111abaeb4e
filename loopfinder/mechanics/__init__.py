"""What the finder knows of each effect, ability, event and rule, beyond how it is played. See docs/mechanics.md."""

from loopfinder.mechanics import families  # noqa: F401  (it fills the registry)

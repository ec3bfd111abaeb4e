"""From candidate lines to proofs: trying them, trimming them, and writing certificates for the checker."""

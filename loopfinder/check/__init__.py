"""The checker: a certificate in, and a proof or a refusal out. It is trusted, and it trusts no search."""

"""Components, what they serve and call, and the contracts between them."""

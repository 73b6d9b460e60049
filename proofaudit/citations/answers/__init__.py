"""Citations in the answers of a retrieval system."""

"""The ledger of a rewrite: its sides, their pairs, drift and cases."""

"""What test reports say of the linked tests."""

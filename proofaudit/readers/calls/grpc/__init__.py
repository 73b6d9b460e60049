"""gRPC clients, followed from where they are made to where they are called."""

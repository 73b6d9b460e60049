"""How a repository says that its services run: their hosts, ports and environments."""

"""The files that a project keeps for its audit: settings, waivers and records."""

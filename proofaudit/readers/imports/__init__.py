"""What a source file imports, and which file each import means."""

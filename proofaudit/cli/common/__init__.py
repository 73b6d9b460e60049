"""What every command uses: printing, options and lazy groups."""

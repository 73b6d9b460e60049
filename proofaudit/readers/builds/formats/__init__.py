"""One module for each kind of build file."""

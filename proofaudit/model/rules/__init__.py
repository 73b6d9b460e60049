"""What a project declares about its items, and the rules that it holds them to."""

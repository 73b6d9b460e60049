"""One module for each tool whose responses or records `cite eval` reads."""

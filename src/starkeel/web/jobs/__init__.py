"""Long work that runs apart from the pages: the referee's jobs, and checks of the dice."""

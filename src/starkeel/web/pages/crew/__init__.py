"""Several players aboard one ship: the page of each seat, and the referee's page for them all."""

// Nothing is exempt.

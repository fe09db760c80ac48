"""Small functions that several of our services share."""

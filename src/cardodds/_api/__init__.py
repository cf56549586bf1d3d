"""A request's values in, replies out, and the catalog. There is no server here, so a browser can run it."""

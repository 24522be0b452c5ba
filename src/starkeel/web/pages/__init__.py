"""One module for each part of the site. Each has a `router`, which `web.app` lists."""

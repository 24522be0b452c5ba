"""The handlers, by the part of the site. Each `router` here is listed in `web.app`."""

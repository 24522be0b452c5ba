"""Making the site's folder."""

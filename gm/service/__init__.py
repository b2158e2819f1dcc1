"""Use cases. Each is a short function around one transaction."""

import logging

logging.getLogger("gm").addHandler(logging.NullHandler())

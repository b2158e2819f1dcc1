"""One message: parsed from bytes, classified, or composed."""

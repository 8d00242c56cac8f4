"""The method: from a problem's runs to samples, views, and the report's tables."""

"""The study runner: it trains a plan's runs on workers and records their results."""

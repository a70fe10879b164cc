"""The routes under /api/v1/desk/, for a staff token. Each calls the service that its page calls."""

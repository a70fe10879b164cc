"""The pages that belong to no app: accounts, the server page and the health check."""

"""The server, the browser, the API, the clocks and the files that the acts use."""

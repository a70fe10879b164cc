"""The roster, joining and private links."""

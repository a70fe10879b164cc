"""One whole convention weekend, played against a real server in a real browser.

`acts` is the story, and `props` is what it is played with. Each act writes what happened into a
`ledger`, from which `reckoning` works out the standings that `audit` holds the server to.
Nothing here imports the product.
"""

#!/usr/bin/env python
from brawlboard.cli import main

if __name__ == "__main__":
    main()

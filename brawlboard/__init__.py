from brawlboard import moved

moved.install()

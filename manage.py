#!/usr/bin/env python3
from elobook.cli import main

if __name__ == "__main__":
    main()

import sys

from pipeline.query import main

sys.exit(main())

from prbench.cli import main

raise SystemExit(main())

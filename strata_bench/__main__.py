from strata_bench.cli import main

raise SystemExit(main())

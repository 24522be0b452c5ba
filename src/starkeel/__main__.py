from starkeel.cli import main

raise SystemExit(main())

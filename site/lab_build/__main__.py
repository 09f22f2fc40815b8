from lab_build.cli import main

raise SystemExit(main())

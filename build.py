#!/usr/bin/env python3
"""Build, serve, test and time Fitscope. Needs Python 3.11+ and Node 20+, and installs the rest."""

import argparse
import contextlib
import sys

if sys.version_info < (3, 11):  # noqa: UP036 - this is the check that enforces the version
    sys.exit("Fitscope needs Python 3.11 or newer.")

from tasks import checks, site

parser = argparse.ArgumentParser(description=__doc__, epilog="With no command, write dist/.")
commands = parser.add_subparsers(dest="command")

serve = commands.add_parser("serve", help="build what is stale and serve it on loopback")
serve.add_argument("--port", type=int, default=8000, help="the first port to try")

commands.add_parser("package", help="also write the types and the manifest, as `npm pack` does")

test = commands.add_parser("test", help="run lint, types, and every test")
test.add_argument("--only", action="append", choices=checks.STAGES, help="run this stage alone")
test.add_argument("paths", nargs="*", help="test files or folders, for the stages that run tests")
test.add_argument("--browsers", action="store_true", help="also try Firefox and WebKit")

bench = commands.add_parser("bench", help="time Fitscope beside its peers")
bench.add_argument("names", nargs="*", help="modules of tests/bench to run (default: all)")

commands.add_parser("screenshot", help="take the pictures in docs/pictures again")

gallery = commands.add_parser("gallery", help="save a picture of every figure in the gallery")
gallery.add_argument("sections", nargs="*", help="such as fit or path (default: all)")

arguments = parser.parse_args()
if arguments.command in ("test", "bench", "screenshot", "gallery"):
    checks.build_and_install_tools()
else:
    site.build()

if arguments.command == "serve":
    with contextlib.suppress(KeyboardInterrupt):
        site.serve(arguments.port)
elif arguments.command == "package":
    site.describe()
elif arguments.command == "test":
    stages = arguments.only or checks.USUAL_STAGES
    checks.test([*stages, "browsers"] if arguments.browsers else stages, arguments.paths)
elif arguments.command == "bench":
    checks.run_in_browser("bench", *arguments.names)
elif arguments.command == "screenshot":
    checks.run_in_browser("support.screenshot")
elif arguments.command == "gallery":
    checks.run_in_browser("support.gallery", *arguments.sections)

import re
import socket
import subprocess
from urllib.request import ProxyHandler, build_opener

from support.site import ROOT


def test_serve_takes_the_next_port_and_lets_assets_be_cached():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = ["node", ROOT / "bin" / "fitscope.js", "serve", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
                assert int(address[1]) > port
                fetch = build_opener(ProxyHandler({})).open
                script = re.search(
                    r'"\./(assets/.*?)"', fetch(address[0] + "fitscope.js").read().decode()
                )
                assert "immutable" in fetch(address[0] + script[1]).headers["Cache-Control"]
            finally:
                server.terminate()

import socket
import subprocess
import sys

import httpx


def test_the_printed_link_lets_the_referee_in_and_no_request_is_logged(tmp_path):
    command = [sys.executable, "-m", "starkeel", "serve", tmp_path / "new", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as serving:
        try:
            door, token = next(line for line in serving.stdout if "http" in line).split()[-1].split("#")
            assert door.startswith("http://127.0.0.1:")
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
                assert "Proving ground" in client.post(door, data={"token": token}).text
        finally:
            serving.terminate()
        assert serving.stdout.read() == "Ctrl-C stops Starkeel.\n"
    assert (tmp_path / "new").is_dir()


def test_what_cannot_be_served_is_refused_in_words(run, write):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on 127.0.0.1, port" in run("serve", ".", "--port", taken.getsockname()[1]).err
    assert "as the workspace" in run("serve", write("file", ""), "--port", 0).err
    assert "from 0 to 65,535" in run("serve", ".", "--port", 70_000).err
    assert "with no path" in run("serve", ".", "--public-url", "ships.test/x").err

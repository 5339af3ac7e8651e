"""`check` on commands, and on solutions that do not stop."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest


@pytest.fixture
def check_script(tilefall, root):
    """Checks a Python command that has the crane example and its `cases` at hand."""

    def run(body, *options, status=1):
        script = (root / "examples/solutions/crane.py").read_text() + (
            f"import json, sys\ncases = [json.loads(line) for line in sys.stdin]\n{body}"
        )
        command = [sys.executable, "-S", "-c", script]
        result = tilefall("check", "crane", *options, "--", *command, status=status)
        return json.loads(result.stdout)

    return run


def test_a_command_may_buffer_and_chatter(check_script):
    body = "for c in cases: print('thinking'); print(solution(**c), end='\\r\\n')"
    assert check_script(body, status=0) == {"verdict": "accepted", "cases": 420}


def test_remarks_that_look_like_answers_do_not_confuse_it(check_script):
    body = "for c in cases: print(99); print(solution(**c))"
    assert check_script(body, "--count", 8, status=0)["verdict"] == "accepted"


@pytest.mark.parametrize(
    ("fault", "verdict"), [("-1", "wrong_answer"), ("1 // 0", "crash"), ("sys.exit()", "crash")]
)
def test_a_buffered_failure_is_traced_to_its_case(check_script, fault, verdict):
    body = f"print(*[{fault} if solution(**c) == 4 else solution(**c) for c in cases], sep='\\n')"
    report = check_script(body)
    assert (report["verdict"], report["expected"]) == (verdict, 4)
    assert len(report["counterexample"]["moves"]) == 4


def test_a_buffered_endless_loop_is_traced_to_its_case(check_script):
    body = "for c in cases:\n while solution(**c): pass\nprint('0\\n' * len(cases))"
    report = check_script(body, "--seconds", 0.5)
    assert report["verdict"] == "timeout"
    assert report["expected"] > 0


def test_a_command_that_answers_only_its_first_case_is_not_accepted(check_script):
    report = check_script("print(solution(**cases[0]))")
    assert report["verdict"] == "crash"
    assert "earlier cases" in report["message"]


def test_a_script_after_the_dashes_is_a_command_with_its_words_intact(tilefall, tmp_path):
    script = tmp_path / "crane.py"
    script.write_text(f"#!{sys.executable}\nimport sys\nsys.exit(repr(sys.argv[1:]))")
    script.chmod(0o755)
    for words in ([], ["[a,b]", "", "--", "--seed"]):
        result = tilefall("check", "crane", "--", script, *words, status=1)
        assert json.loads(result.stdout)["stderr"] == f"{words}\n"


def test_a_command_that_cannot_start_is_bad_input(tilefall):
    result = tilefall("check", "crush", "--", "no such program", status=2)
    assert "cannot run 'no such program'" in result.stderr


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def solution(board, moves):\n    while True: print('x' * 9999)"),
        ("a.js", "function solution() { for (;;) console.log('x'.repeat(9999)); }"),
    ],
)
def test_a_flood_of_output_has_its_own_result(tilefall, tmp_path, name, source):
    (tmp_path / name).write_text(source)
    result = tilefall("check", "crane", tmp_path / name, "--seconds", 60, status=1)
    report = json.loads(result.stdout)
    assert (report["verdict"], report["output_limit"]) == ("crash", True)
    assert len(result.stdout) < 10_000


class Runaway:
    """An endless solution with a child and a temporary file. Both processes hold a FIFO open, so
    its end shows that they are gone."""

    def __init__(self, binary, folder, seconds):
        fifo = folder / "alive"
        os.mkfifo(fifo)
        self.alive = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
        self.temporary = folder / "temporary files"
        self.temporary.mkdir()
        (folder / "a.py").write_text(
            "import subprocess, tempfile\n"
            "def solution(board, moves):\n"
            "    tempfile.mkstemp()\n"
            f"    alive = open({str(fifo)!r}, 'wb', 0)\n"
            "    subprocess.Popen(['sleep', '60'], stdout=alive)\n"
            "    alive.write(b'!')\n"
            "    while True: pass\n"
        )
        self.check = subprocess.Popen(
            [binary, "check", "crane", folder / "a.py", "--seconds", str(seconds)],
            stdout=subprocess.PIPE,
            env={**os.environ, "TMPDIR": str(self.temporary)},
            # A test runner in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert self.read() == b"!"

    def read(self):
        assert select.select([self.alive], [], [], 20)[0]
        return os.read(self.alive, 1)


def test_an_endless_loop_times_out_and_leaves_nothing(binary, tmp_path):
    runaway = Runaway(binary, tmp_path, seconds=1)
    assert json.loads(runaway.check.communicate(timeout=20)[0])["verdict"] == "timeout"
    assert runaway.read() == b""
    assert not list(runaway.temporary.iterdir())


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_check_leaves_nothing(binary, tmp_path, sent):
    runaway = Runaway(binary, tmp_path, seconds=60)
    runaway.check.send_signal(sent)
    assert runaway.check.communicate(timeout=20)[0] == b""
    assert runaway.check.returncode == -sent
    assert runaway.read() == b""
    assert sent == signal.SIGKILL or not list(runaway.temporary.iterdir())

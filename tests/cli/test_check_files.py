"""`check` on files as people submit them, right and wrong."""

import json
import os
import shlex
import sys

import pytest


@pytest.fixture(autouse=True)
def this_python(monkeypatch):
    """A version manager's shim takes longer to start than most of these checks take."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)


@pytest.fixture
def example(root):
    return lambda name: (root / "examples/solutions" / name).read_text()


@pytest.fixture
def check(tilefall, tmp_path):
    def run(game, name, source, *options, status=1):
        path = tmp_path / name
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        result = tilefall("check", game, *options, "--", name, status=status, cwd=tmp_path)
        assert list(tmp_path.iterdir()) == [path]
        return result.stdout if "grid" in options else json.loads(result.stdout)

    return run


def edited(source, old, new):
    assert old in source
    return source.replace(old, new)


def from_windows(source):
    """With a byte order mark, CRLF, and a comment in a legacy encoding."""
    return b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode() + "인형 뽑기".encode("cp949")


@pytest.mark.parametrize("language", ["py", "cpp", "java", "js"])
@pytest.mark.parametrize("game", ["crush", "crane"])
def test_the_examples_are_accepted(tilefall, root, game, language):
    result = tilefall("check", game, root / f"examples/solutions/{game}.{language}")
    assert json.loads(result.stdout) == {"verdict": "accepted", "cases": 420}


# Each leans on what the judge supplies, keeps state in globals, changes its arguments, prints, and
# has a test of its own.
UNTIDY = {
    "py": """
basket = deque()
counts = collections.Counter()
def solution(board: List[List[int]], moves: Optional[List[int]]) -> int:
    while moves:
        col = moves.pop(0) - 1
        print(col, "→", end="")
        for row in dropwhile(lambda row: not row[col], board):
            if basket and basket[-1] == row[col]:
                counts[basket.pop()] += pow(2, 1, 5)
            else:
                basket.append(row[col])
            row[col] = 0
            break
    return sum(counts.values())
print(solution([[0]], [1]))
if __name__ == "__main__":
    print(solution(*eval(input())))
# """,
    "js": """
const basket = [];
let answer = 0;
const solution = (board, moves) => {
  for (move of moves.splice(0)) {
    const row = board.find((row) => row[move - 1]);
    console.log(answer); process.stdout.write("7");
    if (!row) continue;
    basket.at(-1) === row[move - 1] ? (basket.pop(), (answer += 2)) : basket.push(row[move - 1]);
    row[move - 1] = 0;
  }
  return answer;
};
console.log(solution([[0]], [1]));
module.exports = { solution };
if (require.main === module) throw new Error("run as a script");
// """,
    "cpp": """
stack<int> basket;
int answer;
int solution(vector<vector<int>>& board, vector<int>& moves) {
  for (int move : moves) for (auto& row : board) {
    int doll = exchange(row[move - 1], 0);
    if (!doll) continue;
    cout << doll << endl;
    if (!basket.empty() && basket.top() == doll) basket.pop(), answer += 2; else basket.push(doll);
    break;
  }
  return answer;
}
int main() { int n; cin >> n; }
// """,
    "java": """package week1.stack;
public class Main {
  public static void main(String[] arguments) { new Scanner(System.in).nextInt(); }
}
class Solution {
  static Stack<Integer> basket = new Stack<>();
  static int answer;
  static int solution(int[][] board, int[] moves) {
    for (int move : moves) for (int[] row : board) {
      int doll = row[move - 1];
      if (doll == 0) continue;
      row[move - 1] = 0;
      System.out.println(doll);
      if (!basket.empty() && basket.peek() == doll) { basket.pop(); answer += 2; }
      else basket.push(doll);
      break;
    }
    return answer;
  }
}
// """,
}


@pytest.mark.parametrize("language", UNTIDY)
def test_an_untidy_submission_is_accepted(check, language):
    name = f'-my "crane" $(풀이); 1.{language}'
    report = check("crane", name, from_windows(UNTIDY[language]), "--count", 60, status=0)
    assert report == {"verdict": "accepted", "cases": 60}


MISTAKES = {
    "removes by value": ("crane.py", "basket.pop()", "basket.remove(doll)"),
    "forgets the basket after a burst": ("crane.py", "basket.pop()", "basket.clear()"),
    "takes zeros as dolls": ("crane.py", " if row[col]]", "]"),
    "counts pairs": ("crane.py", "burst += 2", "burst += 1"),
    "stops at an empty column": ("crane.js", "continue", "break"),
    "takes the lowest doll": ("crane.js", ".reverse()", ""),
    "one round only": ("crush.py", "while crushed", "if crushed"),
    "compares by identity": ("crush.py", " == board", " is board"),
    "misses the last column": ("crush.py", "col + 2 < cols", "col + 3 < cols"),
    "misses crossings": ("crush.py", "if row + 2", "elif row + 2"),
    "keeps tiles in bytes": (
        "crush.js",
        "    const crushed",
        "board = board.map((row) => new Uint8Array(row)); const crushed",
    ),
    "falls one cell": ("crush.js", "board[landing--]", "board[Math.min(landing--, row + 1)]"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_gets_a_small_true_counterexample(check, example, tilefall, mistake):
    name, old, new = MISTAKES[mistake]
    game = name.split(".")[0]
    report = check(game, name, edited(example(name), old, new), "--seed", len(mistake))
    case = report["counterexample"]
    assert report["verdict"] == "wrong_answer"
    assert sum(map(len, case["board"])) <= 49
    assert len(case.get("moves", [])) <= 12
    assert json.loads(tilefall(game, stdin=json.dumps(case)).stdout) == report["expected"]
    assert report["got"] != report["expected"]


def test_tops_that_shift_past_an_empty_column_are_caught(check, example):
    shifted = "    columns = [column for column in columns if column]\n    burst = 0"
    report = check("crane", "tops.py", edited(example("crane.py"), "    burst = 0", shifted))
    assert report["verdict"] in ("crash", "wrong_answer")
    assert len(report["counterexample"]["board"]) == 5
    assert 0 in report["counterexample"]["board"][-1]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("crush.py", "while crushed", "if crushed"), ("crane.py", "burst += 2", "burst += 1")],
)
def test_the_picture_ends_in_a_command_that_works(check, example, tilefall, name, old, new):
    game = name.split(".")[0]
    source = edited(example(name), old, new)
    report = check(game, name, source)
    picture = check(game, name, source, "--format", "grid")
    board = json.dumps(report["counterexample"]["board"], separators=(",", ":"))
    assert picture.startswith("Wrong answer")
    assert f"board = {board}\n" in picture
    assert ("[brackets]" in picture) == (game == "crush")
    last = json.loads(tilefall(*shlex.split(picture.splitlines()[-1])[1:]).stdout)["steps"][-1]
    assert last["board"] == report["expected"] if game == "crush" else last["burst"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a b.py", "\ndef solution(board, moves)\n", '"a b.py", line 2'),
        ("a b.js", "\nfunction solution(board, moves) { return 1 +; }\n", "a b.js:2"),
        ("a b.cpp", "\nint solution(vector<vector<int>>, vector<int>) { return x; }", "a b.cpp:2"),
        ("a b.java", "\nclass Solution { int f() { return x; } }", "a b.java:2"),
        ("a.py", "def solve(board, moves): pass", "does not define def solution(board, moves)"),
        ("a.js", "var candyCrush = function (board) {};", "does not define function solution"),
    ],
)
def test_a_compile_error_points_into_the_file(check, name, source, words):
    report = check("crane", name, source)
    assert (report["verdict"], report["cases"]) == ("compile_error", 0)
    assert words in report["message"] + report.get("stderr", "")


@pytest.mark.parametrize(
    ("name", "old", "words"),
    [
        ("crane.py", "basket and ", ["IndexError", '"crane.py", line 12']),
        ("crane.cpp", "!basket.empty() && ", ["signal"]),
        ("crane.java", "!basket.isEmpty() && ", ["NullPointerException", "crane.java:25"]),
    ],
)
def test_an_exception_is_a_crash_on_the_least_case(check, example, name, old, words):
    report = check("crane", name, edited(example(name), old, ""))
    assert (report["verdict"], report["expected"], report["got"]) == ("crash", 0, None)
    assert sum(map(sum, report["counterexample"]["board"])) == 1
    assert len(report["counterexample"]["moves"]) == 1
    assert all(word in report["message"] + report["stderr"] for word in words)


def test_a_forgotten_return_is_named(check, example):
    report = check("crush", "a.py", edited(example("crush.py"), "return board", "pass"))
    assert (report["verdict"], report["got"]) == ("wrong_answer", None)
    assert "returned nothing" in report["message"]


@pytest.mark.parametrize("body", ["return {(1, 2): 3}", "moves.append(moves); return moves"])
def test_an_answer_that_json_cannot_hold_is_wrong(check, body):
    report = check("crane", "a.py", f"def solution(board, moves): {body}", "--count", 1)
    assert (report["verdict"], report["message"]) == ("wrong_answer", "The answer is not a number.")


def test_the_solutions_prints_are_shown_as_text(check):
    source = "def solution(board, moves):\n    print('\\x1b[2Jhello')\n    return -1"
    assert "Printed\n  ?[2Jhello\n" in check("crane", "a.py", source, "--format", "grid")


def test_a_file_of_any_name_can_be_given_its_language(check, example):
    options = ["--language", "python", "--count", 5]
    assert check("crane", "answer.txt", example("crane.py"), *options, status=0)["cases"] == 5


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.rb", b"", "--language"),
        ("a.py", "pass".encode("utf-16"), "UTF-8"),
        ("a.py", b"#" * 2**21, "limit"),
        ("missing.py", None, "cannot read"),
    ],
    ids=["language", "utf-16", "huge", "missing"],
)
def test_an_unusable_file_is_bad_input(tilefall, tmp_path, name, content, words):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert words in tilefall("check", "crush", tmp_path / name, status=2).stderr


@pytest.mark.parametrize(
    ("language", "tool"), [("py", "python3"), ("cpp", "g++"), ("java", "javac"), ("js", "node")]
)
def test_a_missing_compiler_is_named(tilefall, root, tmp_path, language, tool):
    path = root / f"examples/solutions/crush.{language}"
    environment = {**os.environ, "PATH": str(tmp_path)}
    assert f"needs {tool}" in tilefall("check", "crush", path, status=2, env=environment).stderr

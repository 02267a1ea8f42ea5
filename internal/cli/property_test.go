package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"github.com/mro/mro/internal/projecttest"
	"github.com/mro/mro/internal/pythontest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of TestGeneratedProjects")
	seeds     = flag.Uint64("seeds", 24, "how many projects TestGeneratedProjects generates")
)

// TestGeneratedProjects runs every command and both kinds of fix, with CPython as the oracle before and after.
func TestGeneratedProjects(t *testing.T) {
	python := pythontest.Newest(t)
	oracle, err := os.ReadFile("testdata/oracle.py")
	if err != nil {
		t.Fatal(err)
	}
	var runs []generatedRun
	var programs []program
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("commands/", seed), func(t *testing.T) {
			r := runCommands(t, python, seed)
			runs, programs = append(runs, r), append(programs, r.original, r.safe, r.unsafe)
		})
	}
	input, _ := json.Marshal(programs)
	var truths []truth
	if err := json.Unmarshal([]byte(python.Run(t, string(input), "-c", string(oracle))), &truths); err != nil {
		t.Fatal(err)
	}
	safe, unsafe := 0, 0
	for i, r := range runs {
		t.Run(fmt.Sprint("oracle/", r.seed), func(t *testing.T) {
			r.compareOrders(t, truths[3*i])
			r.compareFixed(t, r.safe, truths[3*i], truths[3*i+1], true)
			r.compareFixed(t, r.unsafe, truths[3*i], truths[3*i+2], false)
			if t.Failed() {
				t.Logf("before:\n%s\nafter all fixes:\n%s", r.original, r.unsafe)
			}
		})
		if r.safe != r.original {
			safe++
		}
		if r.unsafe != r.safe {
			unsafe++
		}
	}
	t.Logf("of %d projects, safe fixes changed %d, and unsafe ones %d", len(runs), safe, unsafe)
	if safe < len(runs)/4 || unsafe < len(runs)/20 {
		t.Error("too few were changed to show anything")
	}
}

// truth is what CPython makes of the classes that it creates, by the names that they are bound to.
type truth map[string]struct {
	MRO []string
	Ran []string // the methods that run when it is used, as "C1.run"
}

type generatedRun struct {
	seed                   uint64
	original, safe, unsafe program
	listed                 string // by mro list, as JSON
}

func runCommands(t *testing.T, python pythontest.Interpreter, seed uint64) generatedRun {
	r := generatedRun{seed: seed, original: generate(seed)}
	t.Chdir(t.TempDir())
	projecttest.Write(t, ".", map[string]string{"pyproject.toml": "[tool.mro]\nexclude = ['old.py']\n"})
	r.original.write(t)
	mro := func(stdin, command string) string {
		var out, log strings.Builder
		args := append(strings.Fields(command), "--python", python.Path)
		code := Run(args, strings.NewReader(stdin), &out, &log)
		if code == exitUnanswered || strings.Contains(out.String(), "internal error") {
			t.Errorf("mro %s exited with %d:\n%s\n%s\n%s", command, code, &out, &log, r.original)
		}
		return out.String()
	}
	for _, command := range []string{
		"list", "show base.py --subclasses", "explain app.py --all", "members app.py --source", "lookup base.py __init__", "lookup app.py run",
		"trace app.py run", "trace base.py __init__ --format jsonl", "signature app.py",
		"graph app.py", "graph --format svg", "check", "check --format sarif", "check --diff --unsafe-fixes", "check --add-ignore --diff",
	} {
		mro("", command)
	}
	r.listed = mro("", "list base.py app.py old.py --format jsonl")
	mro(editorSession(t, r.original[1]), "lsp")
	runsSlowOnes := seed%8 == 0
	if runsSlowOnes {
		commit(t)
		mro("", "site --output "+t.TempDir())
	}
	mro("", "check --fix")
	r.safe = readProgram(t)
	mro("", "check --fix --unsafe-fixes")
	r.unsafe = readProgram(t)
	if patch := mro("", "check --diff --unsafe-fixes"); patch != "" {
		t.Errorf("fixes are left after --fix:\n%s", patch)
	}
	if runsSlowOnes {
		mro("", "diff")
		mro("", "verify")
	}
	return r
}

func (p program) write(t *testing.T) {
	for i, name := range programFiles {
		projecttest.Write(t, ".", map[string]string{name: p[i]})
	}
}

func readProgram(t *testing.T) (p program) {
	for i, name := range programFiles {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		p[i] = string(source)
	}
	return p
}

func commit(t *testing.T) {
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm test"} {
		if out, err := exec.CommandContext(t.Context(), "git", strings.Fields(args)...).CombinedOutput(); err != nil {
			pythontest.Missing(t, fmt.Sprintf("git %s: %v\n%s", args, err, out))
		}
	}
}

// editorSession opens app.py, and asks for its code actions and for a hover on each line.
func editorSession(t *testing.T, source string) (session string) {
	type object = map[string]any
	send := func(id any, method string, params object) {
		message := object{"jsonrpc": "2.0", "method": method, "params": params}
		if id != nil {
			message["id"] = id
		}
		body, _ := json.Marshal(message)
		session += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	path, err := filepath.Abs("app.py")
	if err != nil {
		t.Fatal(err)
	}
	document, lines := object{"uri": uri.File(path)}, strings.Count(source, "\n")
	send("start", "initialize", object{"rootUri": uri.File(filepath.Dir(path))})
	send(nil, "textDocument/didOpen", object{"textDocument": object{"uri": document["uri"], "text": source, "version": 1}})
	send("fix", "textDocument/codeAction", object{"textDocument": document, "range": object{"end": object{"line": lines}}})
	for line := range lines {
		send(line, "textDocument/hover", object{"textDocument": document, "position": object{"line": line, "character": 8}})
	}
	send("end", "shutdown", nil)
	send(nil, "exit", nil)
	return session
}

// compareOrders holds each answer that is sure to what CPython does.
func (r generatedRun) compareOrders(t *testing.T, before truth) {
	for line := range strings.Lines(r.listed) {
		var row struct {
			Name, Status string
			MRO          []string
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		bare := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
		for i, name := range row.MRO {
			row.MRO[i] = bare(name)
		}
		isGenerated := strings.HasPrefix(bare(row.Name), "C")
		if want := before[bare(row.Name)].MRO; isGenerated && row.Status != "partial" && !slices.Equal(row.MRO, want) {
			t.Errorf("%s is %s %v, but CPython gives %v", row.Name, row.Status, row.MRO, want)
		}
	}
}

func (r generatedRun) compareFixed(t *testing.T, fixed program, before, after truth, safe bool) {
	if fixed[2] != r.original[2] {
		t.Error("an excluded file was edited")
	}
	for _, kept := range []string{"noted(", "mix(", "# comment"} {
		if strings.Count(fmt.Sprint(fixed), kept) != strings.Count(fmt.Sprint(r.original), kept) {
			t.Errorf("a fix lost a %q", kept)
		}
	}
	for name, was := range before {
		now, created := after[name]
		switch {
		case !created:
			t.Errorf("a fix broke %s", name)
		case safe && !slices.Equal(was.MRO, now.MRO):
			t.Errorf("a safe fix changed the MRO of %s from %v to %v", name, was.MRO, now.MRO)
		case slices.Contains(was.Ran, "raised") || slices.Contains(now.Ran, "raised"): // what ran is cut short
		case safe && !slices.Equal(was.Ran, now.Ran):
			t.Errorf("a safe fix changed what runs in %s from %v to %v", name, was.Ran, now.Ran)
		default:
			for _, method := range was.Ran {
				owner, _, _ := strings.Cut(method, ".")
				if slices.Contains(was.MRO, owner) && !slices.ContainsFunc(now.Ran, func(m string) bool { return strings.HasPrefix(m, owner+".") }) {
					t.Errorf("after a fix, no method of %s runs in %s", owner, name)
				}
			}
		}
	}
}

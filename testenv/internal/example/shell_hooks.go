package example

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

//go:embed prelude.bash
var prelude string

var (
	// A script that sets pipefail gets no hooks in its pipelines, and one that manages its jobs gets none in those.
	setsPipefail = regexp.MustCompile(`(?m)^[^#\n]*\bset\s.*\bpipefail\b`)
	managesJobs  = regexp.MustCompile(`\$\{?!|\b(?:p?kill|killall|jobs|disown|fg)\b|\bwait +[-%$"\d]`)
	// catchesSigpipe matches the programs that exit with an error of their own when their reader leaves.
	catchesSigpipe = regexp.MustCompile(`\b(?:kcat|kafkacat|python[\d.]*|node|curl)\b`)
	// needsItsShell matches a command that asks about the shell itself, and would get another answer behind a hook.
	needsItsShell = regexp.MustCompile(`PIPESTATUS|\$_\b|^(?:jobs|trap)\b`)
	// mayAnswerNo matches a command whose failure is an answer, or is plainly expected.
	mayAnswerNo = regexp.MustCompile(`\b(?:[a-z]?grep|diff|cmp|test|expr|which|command|type|jobs|trap)\b|\[ |\(\(|2>|&>`)
)

// hooks collects the calls to the prelude that are to be inserted into a script.
type hooks struct {
	code       string
	insertions []insertion
}

type insertion struct {
	at   uint
	text string
}

// withHooks puts calls to the prelude into a shell script, without moving anything to another line.
// A script that cannot be parsed is left as it is, for bash to judge.
func withHooks(code string) string {
	file, err := parseShell(code)
	if err != nil {
		return code
	}
	h := &hooks{code: code}
	syntax.Walk(file, h.visit)
	slices.SortStableFunc(h.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var hooked strings.Builder
	done := uint(0)
	for _, in := range h.insertions {
		hooked.WriteString(code[done:in.at] + in.text)
		done = in.at
	}
	hooked.WriteString(code[done:])
	if _, err := parseShell(hooked.String()); err != nil {
		return code
	}
	return hooked.String()
}

func parseShell(code string) (*syntax.File, error) {
	return syntax.NewParser().Parse(strings.NewReader(code), "")
}

// quietly wraps a call so that it neither triggers `set -e` nor shows under `set -x`.
func quietly(call string) string { return "{ " + call + " && :; } 2>/dev/null; " }

func watch(node syntax.Node) string {
	return quietly(fmt.Sprint("verify_docs_watch ", node.Pos().Line()))
}

func (h *hooks) insert(at syntax.Pos, text string) {
	h.insertions = append(h.insertions, insertion{at.Offset(), text})
}

func (h *hooks) between(from, to syntax.Pos) string { return h.code[from.Offset():to.Offset()] }

func (h *hooks) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Stmt:
		if node.Background {
			if managesJobs.MatchString(h.code) {
				return false // A hook would come between kill and the job.
			}
			h.insert(node.Pos(), "{ "+watch(node))
			h.insert(node.Semicolon, "; } ")
		}
	case *syntax.BinaryCmd:
		if isPipe(node) && !setsPipefail.MatchString(h.code) {
			h.stage(node)
		}
	case *syntax.CmdSubst:
		// Inside backquotes, escapes shift the parser's positions.
		return !node.Backquotes || !strings.Contains(h.between(node.Left, node.Right), `\`)
	case *syntax.CallExpr:
		for _, word := range node.Args {
			h.substitutions(word)
		}
	case *syntax.DeclClause, *syntax.WordIter, *syntax.Redirect:
		h.substitutions(node)
	}
	return true
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// stage wraps the command that writes to a pipe, so that it does not fail when its reader leaves early.
func (h *hooks) stage(pipe *syntax.BinaryCmd) {
	writer := pipe.X
	if earlier, ok := writer.Cmd.(*syntax.BinaryCmd); ok && isPipe(earlier) {
		writer = earlier.Y
	}
	// The statement's own position can be that of a "!", which is about the whole pipeline.
	begins := pipe.OpPos
	if writer.Cmd != nil {
		begins = writer.Cmd.Pos()
	}
	if len(writer.Redirs) > 0 && begins.After(writer.Redirs[0].Pos()) {
		begins = writer.Redirs[0].Pos()
	}
	text, relay := h.between(begins, pipe.OpPos), ""
	if needsItsShell.MatchString(text) {
		return
	}
	if pipe.Op == syntax.Pipe && catchesSigpipe.MatchString(text) {
		relay = " | { verify_docs_relay; } 2>/dev/null"
	}
	h.insert(begins, "{ "+quietly("verify_docs_stage")+"( ")
	h.insert(pipe.OpPos, " )"+relay+"; } ")
}

// substitutions hooks each $(…) and <(…) under a node in which the shell ignores their exit status.
func (h *hooks) substitutions(place syntax.Node) {
	syntax.Walk(place, func(node syntax.Node) bool {
		var commands []*syntax.Stmt
		switch node := node.(type) {
		case *syntax.CmdSubst:
			commands = node.Stmts
		case *syntax.ProcSubst:
			commands = node.Stmts
		default:
			return true
		}
		// $(<file) has no command, and would lose its meaning behind one.
		if len(commands) > 0 && commands[0].Cmd != nil && !mayAnswerNo.MatchString(h.between(node.Pos(), node.End())) {
			h.insert(commands[0].Pos(), watch(node))
		}
		return false
	})
}

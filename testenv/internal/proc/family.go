package proc

import (
	"os"
	"slices"
	"syscall"
)

// member is a row of the system's table of processes.
type member struct {
	pid, parent, group, session int
	name                        string
	// started is its start time, which tells it from a later process that has the same pid.
	started int64
	// marked says that its environment names this supervisor. Only macOS needs that.
	marked bool
}

// familyOf lists the processes that a supervisor has started, directly or not, without its guard. Those are its
// children, the processes in its session or with its mark, and the descendants of all these.
func familyOf(supervisor, guard int, table []member) (family []member) {
	children := map[int][]member{}
	for _, m := range table {
		switch {
		case m.pid == supervisor || m.pid == guard:
		case m.parent == supervisor || m.session == supervisor || m.marked:
			family = append(family, m)
		default:
			children[m.parent] = append(children[m.parent], m)
		}
	}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i].pid]...)
	}
	return family
}

// interruptible lists the processes outside the program's process group that a Ctrl-C is meant for.
//
// A program may start a child in a new session to keep a Ctrl-C from it, and that is respected. A shell would
// only wait for such a child for ever, so its children get the signal wherever they are.
func interruptible(family []member, group int) (reached []member) {
	byPid, hasChild := map[int]member{}, map[int]bool{}
	for _, m := range family {
		byPid[m.pid], hasChild[m.parent] = m, true
	}
	sessions := map[int]bool{os.Getpid(): true}
	for _, m := range family {
		if slices.Contains([]string{"bash", "sh", "dash", "setsid"}, byPid[m.parent].name) {
			sessions[m.session] = true
		}
	}
	for _, m := range family {
		// timeout would pass the signal on twice more, and so interrupt its program's clean-up.
		forwards := hasChild[m.pid] && (m.name == "timeout" || m.name == "gtimeout")
		if m.group != group && sessions[m.session] && !forwards {
			reached = append(reached, m)
		}
	}
	return reached
}

// signalEach signals those that are still the processes that were listed, children before their parents.
func signalEach(members []member, sig syscall.Signal) {
	for _, m := range slices.Backward(members) {
		// On Linux, the handle stays with its process even when the pid is used again.
		handle, err := os.FindProcess(m.pid)
		if err != nil {
			continue
		}
		if now, exists := inspect(m.pid); exists && now.started == m.started {
			_ = handle.Signal(sig)
		}
		_ = handle.Release()
	}
}

package proc

import (
	"bytes"
	"crypto/rand"
	"os"

	"golang.org/x/sys/unix"
)

// Executable is the path of this program. If there is none, starting it fails.
func Executable() string {
	path, _ := os.Executable()
	return path
}

// mark is in the environment of all that this supervisor starts.
var mark = rand.Text()

// adoptOrphans gives a variable that marks the descendants, since macOS gives every orphan to launchd. One that has
// left the session, lost its parent and cleared its environment cannot be told from the user's other processes.
func adoptOrphans() (env []string) { return []string{"VERIFY_DOCS_FAMILY=" + mark} }

func processes() (table []member) {
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	for _, row := range rows {
		m := memberOf(&row)
		if m.parent == 1 {
			environment, _ := unix.SysctlRaw("kern.procargs2", m.pid)
			m.marked = bytes.Contains(environment, []byte(mark))
		}
		table = append(table, m)
	}
	return table
}

func inspect(pid int) (m member, exists bool) {
	row, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return m, false
	}
	return memberOf(row), true
}

func memberOf(row *unix.KinfoProc) member {
	session, _ := unix.Getsid(int(row.Proc.P_pid))
	return member{
		pid: int(row.Proc.P_pid), parent: int(row.Eproc.Ppid), group: int(row.Eproc.Pgid), session: session,
		name: unix.ByteSliceToString(row.Proc.P_comm[:]), started: row.Proc.P_starttime.Nano(),
	}
}

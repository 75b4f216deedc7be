package proc

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Executable is a path of this program that stays valid while it runs, even after its file has been replaced.
func Executable() string { return fmt.Sprintf("/proc/%d/exe", os.Getpid()) }

// adoptOrphans makes this process the parent of each descendant that loses its own. It returns no environment
// variables, which only macOS needs.
func adoptOrphans() (env []string) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	return nil
}

func processes() (table []member) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if m, exists := inspect(pid); exists {
				table = append(table, m)
			}
		}
	}
	return table
}

func inspect(pid int) (m member, exists bool) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	// The name stands in brackets, and may itself hold brackets and spaces.
	opens, closes := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
	fields := strings.Fields(string(stat[closes+1:]))
	if opens < 0 || len(fields) < 20 {
		return m, false
	}
	m.pid, m.name = pid, string(stat[opens+1:closes])
	_, err := fmt.Sscan(strings.Join(fields[1:4], " ")+" "+fields[19], &m.parent, &m.group, &m.session, &m.started)
	return m, err == nil
}

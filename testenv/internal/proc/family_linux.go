package proc

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// executable is a path that holds even after the file has been replaced.
func executable() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans makes this process the parent of each descendant that loses its own.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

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

package tools

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"verifydocs/testenv/internal/proc"
)

// QuickJVM favours start-up time and a small footprint over peak speed, and keeps
// the JVM's own messages off standard output.
var QuickJVM = []string{
	"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable", "-Djava.net.preferIPv4Stack=true",
}

// JVM is one launch of a Built app. The first launch records the classes that it
// loads, and later ones map that archive, which shortens their start.
type JVM struct {
	Cmd *exec.Cmd

	app                Built
	archive, recording string
}

// Launch prepares the app to run in the directory scratch.
func (b Built) Launch(scratch string, args ...string) *JVM {
	j := &JVM{app: b, archive: filepath.Join(b.dir, "classes.jsa")}
	sharing := "-XX:SharedArchiveFile=" + j.archive
	if _, err := os.Stat(j.archive); err != nil {
		j.recording = fmt.Sprintf("%s.%s", j.archive, filepath.Base(scratch))
		sharing = "-XX:ArchiveClassesAtExit=" + j.recording
	}
	j.Cmd = JDK.Command(slices.Concat(QuickJVM, b.Flags,
		[]string{sharing, "-Djava.io.tmpdir=" + scratch, "-Duser.timezone=UTC", "-cp", b.classpath, b.Main}, args)...)
	j.Cmd.Dir = scratch
	j.Cmd.Env = proc.Environ("HOME="+scratch, "SPARK_LOCAL_IP=127.0.0.1")
	return j
}

// Stop ends the JVM. While ctx lasts, one that is recording first gets to write its
// archive: leave must make it exit, and only a clean exit publishes the archive.
func (j *JVM) Stop(ctx context.Context, p *proc.Process, leave func()) {
	if j.recording != "" && !p.Exited() && ctx.Err() == nil {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
		defer cancel()
		j.app.notify("saving the classes of %s, so that it starts sooner next time", j.app.Name)
		leave()
		if p.Await(ctx) == nil && p.ExitCode() == 0 {
			_ = os.Rename(j.recording, j.archive)
		}
	}
	p.Kill()
	_ = os.Remove(j.recording)
}

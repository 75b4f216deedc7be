package secret

import "io"

// Writer hides values in each write to w. It holds nothing back, so a write must not end inside a line of a value.
func Writer(w io.Writer) io.Writer {
	if file, ok := w.(descriptor); ok {
		return struct {
			writer
			descriptor
		}{writer{w}, file}
	}
	return writer{w}
}

// descriptor lets a caller see whether it writes to a terminal.
type descriptor interface{ Fd() uintptr }

type writer struct{ to io.Writer }

func (w writer) Write(data []byte) (int, error) {
	if _, err := io.WriteString(w.to, Hide(string(data))); err != nil {
		return 0, err
	}
	return len(data), nil
}

// Error gives an error that wraps err, and whose text has the values hidden. It is nil if err is.
func Error(err error) error {
	if err == nil || !Any() {
		return err
	}
	return hiddenError{err}
}

type hiddenError struct{ cause error }

func (e hiddenError) Error() string { return Hide(e.cause.Error()) }
func (e hiddenError) Unwrap() error { return e.cause }

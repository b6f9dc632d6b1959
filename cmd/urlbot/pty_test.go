//go:build linux

package main_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"urlbot/internal/fakeslack"
)

// openPTY opens a pseudo-terminal in canonical mode: slave reads, line by line, what is written to master.
func openPTY(t *testing.T) (master, slave *os.File) {
	t.Helper()
	failOnError := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	failOnError(err)
	master = os.NewFile(uintptr(fd), "/dev/ptmx")
	t.Cleanup(func() { master.Close() })
	failOnError(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	failOnError(err)
	slave, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	failOnError(err)
	t.Cleanup(func() { slave.Close() })

	// Disable echo: nothing reads it, so it would fill the output buffer.
	settings, err := unix.IoctlGetTermios(fd, unix.TCGETS)
	failOnError(err)
	settings.Lflag &^= unix.ECHO
	failOnError(unix.IoctlSetTermios(fd, unix.TCSETS, settings))
	return master, slave
}

// runWithPTY runs command with a pseudo-terminal as stdin, and sends text followed by Ctrl-D.
// It returns the combined stdout and stderr, and the exit status.
func runWithPTY(t *testing.T, command, text string) (output string, status int) {
	t.Helper()
	master, slave := openPTY(t)
	var out bytes.Buffer
	cmd := newShellCommand(t, startSlack(t, fakeslack.Options{}), "exec "+command)
	cmd.Stdin = slave
	cmd.Stdout = &out
	cmd.Stderr = &out
	err := cmd.Start()
	if err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer watchdog.Stop()
	// If the command stops reading, the write blocks until master is closed.
	go func() { _, _ = master.WriteString(text + "\x04") }()
	_ = cmd.Wait()
	return out.String(), cmd.ProcessState.ExitCode()
}

func TestTerminalLineLimit(t *testing.T) {
	const truncationError = "4,095 bytes"
	buildURL := func(size int) string {
		const prefix = "https://example.com/?q="
		return prefix + strings.Repeat("x", size-len(prefix))
	}
	for _, tc := range []struct {
		name, command, input string
		expected             []string
		status               int
	}{
		{
			name: "truncated URLs that differ at the end", command: "urlbot decode --diff",
			input: buildURL(4999) + "1\r" + buildURL(4999) + "2\r", expected: []string{truncationError}, status: 1,
		},
		{
			name: "maximum-length URLs that differ at the end", command: "urlbot decode --diff --json",
			input:    buildURL(4093) + "1\r" + buildURL(4093) + "2\r",
			expected: []string{`x1"`, `x2"`, `"changed"`},
		},
		{
			name: "truncated line with --whole", command: "urlbot encode --whole",
			input: "a\r" + buildURL(5000) + "\rb\r", expected: []string{truncationError}, status: 1,
		},
		{
			name: "truncated line after a short one", command: "urlbot decode",
			input: "a%20b\r" + buildURL(5000) + "\r", expected: []string{"a b\n", truncationError}, status: 1,
		},
		{
			name: "truncated line after a line of one character", command: "urlbot decode",
			input: "a\r" + buildURL(5000) + "\r", expected: []string{"a\n", truncationError}, status: 1,
		},
		{
			name: "demo continues after a truncated line", command: "urlbot demo",
			input:    "/urldecode " + strings.Repeat(`\`, 5000) + "\r/urldecode striped%20zebra\r",
			expected: []string{truncationError, "striped zebra"},
		},
		{name: "no links to compare", command: "urlbot decode --diff", expected: []string{"two links"}, status: 2},
	} {
		t.Run(tc.name, func(t *testing.T) {
			output, status := runWithPTY(t, tc.command, tc.input)
			if status != tc.status {
				t.Errorf("exit status is %d, expected %d:\n%.2000s", status, tc.status, output)
			}
			for _, expected := range tc.expected {
				if !strings.Contains(output, expected) {
					t.Errorf("output does not contain %q:\n%.2000s", expected, output)
				}
			}
		})
	}
}

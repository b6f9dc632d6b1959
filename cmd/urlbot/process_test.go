//go:build unix

package main_test

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"urlbot/internal/fakeslack"
)

func TestSIGTERMDrainsAcknowledgedRequests(t *testing.T) {
	const requestCount, signalIndex = 300, 200
	slack := startSlack(t, fakeslack.Options{AckTimeout: time.Second})
	var log bytes.Buffer
	cmd := newShellCommand(t, slack, tokenVariables+"URLBOT_LOG_LEVEL=debug exec urlbot")
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	waitForSockets(t, slack)
	var actions []*fakeslack.Action
	for i := range requestCount {
		actions = append(actions, slack.SendCommand(fakeslack.General, "/urldecode", fmt.Sprint("zebra%20", i)))
		if i == signalIndex {
			_ = cmd.Process.Signal(syscall.SIGTERM)
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	ackCount := 0
	for _, action := range actions {
		if action.WaitForAck() {
			ackCount++
		}
	}
	responseCount := len(slack.Messages(fakeslack.General))
	if ackCount < signalIndex || responseCount != ackCount {
		t.Errorf("%d acks and %d responses, expected equal counts of at least %d", ackCount, responseCount, signalIndex)
	}
	if strings.Contains(log.String(), "zebra") {
		t.Errorf("the log contains the text of a request:\n%s", &log)
	}
}

func TestInfiniteLineIsRejectedWithLimitedMemory(t *testing.T) {
	const (
		script   = `ulimit -t 20; exec urlbot decode < <(echo a%20b; tr '\0' % </dev/zero 2>&-)`
		expected = "a b\nurlbot: The value that starts on line 2 exceeds the limit of 64 MiB, " +
			"so processing stopped there. Split it into smaller values.\n"
		maxKiB = 300 << 10
	)
	cmd := newShellCommand(t, startSlack(t, fakeslack.Options{}), script)
	output, _ := cmd.CombinedOutput()
	if string(output) != expected || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("%v with output %.200q, expected exit status 1 with %q", cmd.ProcessState, output, expected)
	}
	peakKiB := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "linux" && peakKiB > maxKiB {
		t.Errorf("peak RSS is %d KiB, expected at most %d", peakKiB, maxKiB)
	}
}

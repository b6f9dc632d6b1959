package cli

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func TestLogWriterCountsFailedWrites(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	logs := newLogWriter(writer)
	for i := range 100 {
		fmt.Fprintln(logs, i)
	}
	logs.close(time.Minute)
	if dropped := logs.droppedLines.Load(); dropped != 100 {
		t.Errorf("dropped %d lines, expected 100", dropped)
	}
}

func TestLogWriterCountsBufferOverflow(t *testing.T) {
	reader, writer := io.Pipe()
	logs := newLogWriter(writer)
	line := strings.Repeat("x", 1023) + "\n"
	const lineCount = 3 * maxPendingLogBytes / 1024
	for range lineCount {
		fmt.Fprint(logs, line)
	}
	go func() {
		logs.close(time.Minute)
		_ = writer.Close()
	}()
	written, _ := io.ReadAll(reader)
	dropped := lineCount - strings.Count(string(written), line)
	expected := fmt.Sprintf(`msg="log lines were dropped" total=%d`, dropped)
	if dropped == 0 || !strings.Contains(string(written), expected) {
		t.Errorf("dropped %d lines, expected at least one and a log entry with %s", dropped, expected)
	}
}

package cli

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxPendingLogBytes = 1 << 20
	logFlushInterval   = 20 * time.Millisecond
)

// A logWriter buffers complete log lines, so that Write never blocks or fails. It drops and counts
// the lines that exceed maxPendingLogBytes or that out fails to write.
type logWriter struct {
	out           io.Writer
	flushRequests chan struct{} // contains a value while a flush is due
	done          chan struct{}
	droppedLines  atomic.Int64

	mu      sync.Mutex
	pending []byte
	closing bool
}

func newLogWriter(out io.Writer) *logWriter {
	w := &logWriter{out: out, flushRequests: make(chan struct{}, 1), done: make(chan struct{})}
	go w.runFlushLoop()
	return w
}

func (w *logWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.pending)+len(line) > maxPendingLogBytes {
		w.droppedLines.Add(1)
	} else {
		w.pending = append(w.pending, line...)
	}
	w.scheduleFlush()
	return len(line), nil
}

func (w *logWriter) scheduleFlush() {
	select {
	case w.flushRequests <- struct{}{}:
	default:
	}
}

// close flushes the pending lines, and returns after at most timeout.
func (w *logWriter) close(timeout time.Duration) {
	w.mu.Lock()
	w.closing = true
	w.scheduleFlush()
	w.mu.Unlock()
	select {
	case <-w.done:
	case <-time.After(timeout):
	}
}

func (w *logWriter) runFlushLoop() {
	defer close(w.done)
	unbufferedLog := slog.New(slog.NewTextHandler(w.out, nil))
	var batch []byte
	var reported int64
	for range w.flushRequests {
		w.mu.Lock()
		batch, w.pending = w.pending, batch[:0]
		closing := w.closing
		w.mu.Unlock()

		n, err := w.out.Write(batch)
		dropped := w.droppedLines.Add(int64(bytes.Count(batch[n:], []byte("\n"))))
		if err == nil && dropped > reported {
			unbufferedLog.Warn("log lines were dropped", "total", dropped)
			reported = dropped
		}
		if closing {
			return
		}
		time.Sleep(logFlushInterval) // Under load, this batches many lines into one system call.
	}
}

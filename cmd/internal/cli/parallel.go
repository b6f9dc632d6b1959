package cli

import (
	"iter"
	"os"
	"runtime"
	"runtime/debug"

	"urlbot/cmd/internal/input"
)

const maxWorkers = 8

// A pendingBatch is a batch that is being converted, and the channel that receives its result.
type pendingBatch struct {
	batch input.Batch
	done  <-chan *batchResult
}

// convertInParallel calls convert on several batches concurrently, and yields the results in input order.
// The output buffer of a result is reused after it is yielded. If the caller stops early, the goroutine
// that reads batches is left running, because a read of stdin cannot be canceled.
func convertInParallel(batches iter.Seq2[input.Batch, error], convert func(*batchResult)) iter.Seq[*batchResult] {
	return func(yield func(*batchResult) bool) {
		workerCount := min(runtime.GOMAXPROCS(0), maxWorkers)
		queue := make(chan pendingBatch, workerCount)
		freeBuffers := make(chan []byte, workerCount+2)
		go func() {
			defer close(queue)
			for batch, err := range batches {
				result := &batchResult{Batch: batch, err: err}
				done := make(chan *batchResult, 1)
				queue <- pendingBatch{batch, done}
				select {
				case result.output = <-freeBuffers:
				default:
				}
				go func() {
					if result.err == nil {
						convert(result)
					}
					done <- result
				}()
			}
		}()
		var tuner gcTuner
		for pending := range queue {
			tuner.tuneForBatch(pending.batch)
			result := <-pending.done
			if !yield(result) {
				return
			}
			freeBuffers <- result.output[:0]
		}
	}
}

// A gcTuner adapts the GC percentage to the oldest pending batch, unless GOGC is set.
type gcTuner struct{ percent int }

// tuneForBatch raises the percentage for short lines: their live heap is so small that the default collects
// hundreds of times per second, which doubles the time of an edit. A batch over largeBatchBytes lowers it
// instead, to limit memory use.
func (t *gcTuner) tuneForBatch(batch input.Batch) {
	const largeBatchBytes = 512 << 10
	percent := 300
	if len(batch.Text) > largeBatchBytes {
		percent = 25
	}
	if percent != t.percent && os.Getenv("GOGC") == "" {
		t.percent = percent
		debug.SetGCPercent(percent)
	}
}

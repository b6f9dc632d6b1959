package input

import (
	"bytes"
	"io"
)

// A lineFeedReader converts CRLF and CR to LF. It does not block for the byte after a CR: it emits LF
// immediately, and drops an LF that follows.
type lineFeedReader struct {
	source  io.Reader
	afterCR bool // The last byte from source was a CR.
}

// Read returns 0 bytes if source returned only the LF of a CRLF.
func (r *lineFeedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	remaining := p[:n]
	out := p[:0] // The output is never longer than the input, so p is rewritten in place.
	for len(remaining) > 0 {
		if r.afterCR && remaining[0] == '\n' {
			remaining = remaining[1:]
		}
		var beforeCR []byte
		beforeCR, remaining, r.afterCR = bytes.Cut(remaining, []byte("\r"))
		out = append(out, beforeCR...)
		if r.afterCR {
			out = append(out, '\n')
		}
	}
	return len(out), err
}

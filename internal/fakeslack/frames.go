package fakeslack

import (
	"bufio"
	"encoding/binary"
	"net"
	"net/http"

	"github.com/gorilla/websocket"
)

// A frameWatcher records which messages from the app were fragmented (RFC 6455 §5.2), because
// package websocket reassembles them transparently.
type frameWatcher struct {
	http.ResponseWriter
	net.Conn
	header         []byte
	remainingBytes uint64 // unread bytes of the current frame's payload
	messageCount   int
	fragmented     map[int]bool
}

func (f *frameWatcher) Write(p []byte) (int, error) {
	if f.Conn != nil {
		return f.Conn.Write(p)
	}
	return f.ResponseWriter.Write(p)
}

func (f *frameWatcher) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(f.ResponseWriter).Hijack()
	f.Conn = conn
	f.fragmented = map[int]bool{}
	return f, buffers, err
}

func (f *frameWatcher) Read(p []byte) (int, error) {
	n, err := f.Conn.Read(p)
	for _, b := range p[:n] {
		if f.remainingBytes > 0 {
			f.remainingBytes--
			continue
		}
		f.header = append(f.header, b)
		if len(f.header) < 2 {
			continue
		}
		const mask = 4
		size := f.header[1] & 0x7F
		switch {
		case size < 126 && len(f.header) == 2+mask:
			f.remainingBytes = uint64(size)
		case size == 126 && len(f.header) == 4+mask:
			f.remainingBytes = uint64(binary.BigEndian.Uint16(f.header[2:]))
		case len(f.header) == 10+mask:
			f.remainingBytes = binary.BigEndian.Uint64(f.header[2:])
		default:
			continue
		}
		opcode := f.header[0] & 0x0F
		final := f.header[0]&0x80 != 0
		if opcode == websocket.TextMessage || opcode == websocket.BinaryMessage {
			if !final {
				f.fragmented[f.messageCount] = true
			}
			f.messageCount++
		}
		f.header = f.header[:0]
	}
	return n, err
}

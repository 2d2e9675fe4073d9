package signaling

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

var errSlowReader = errors.New("the client has stopped reading")

// buffers are shared, so that an idle socket owns none.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func takeBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

func releaseBuffer(buffer *bytes.Buffer) {
	if buffer.Cap() <= 2*maxMessage {
		buffer.Reset()
		buffers.Put(buffer)
	}
}

// hijacker hands over an HTTP request's connection wrapped in an outbox.
type hijacker struct {
	http.ResponseWriter
	outbox *outbox
}

func (h hijacker) Hijack() (_ net.Conn, buffered *bufio.ReadWriter, err error) {
	h.outbox.Conn, buffered, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return h.outbox, buffered, err
}

// outbox is a connection whose Write never waits. A goroutine runs only while
// there are bytes to send, and sends all that has gathered in one system call.
type outbox struct {
	net.Conn

	mu       sync.Mutex
	unsent   *bytes.Buffer
	flushing bool
	err      error
	flushed  sync.WaitGroup
}

func (o *outbox) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	if o.unsent == nil {
		o.unsent = takeBuffer()
	}
	if o.unsent.Len()+len(data) > maxUnsent {
		o.err = errSlowReader
		o.abort()
		return 0, o.err
	}
	o.unsent.Write(data)
	if !o.flushing {
		o.flushing = true
		o.flushed.Go(o.flush)
	}
	return len(data), nil
}

func (o *outbox) flush() {
	for {
		o.mu.Lock()
		batch := o.unsent
		o.unsent, o.flushing = nil, batch != nil
		o.mu.Unlock()
		if batch == nil {
			return
		}
		// The reader meets a broken connection too, but only after the client's last messages, such as its goodbye.
		_, _ = o.Conn.Write(batch.Bytes())
		releaseBuffer(batch)
	}
}

// backlog counts the bytes that wait behind the write in progress.
func (o *outbox) backlog() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unsent == nil {
		return 0
	}
	return o.unsent.Len()
}

// SetWriteDeadline does nothing, as Write does not wait.
func (o *outbox) SetWriteDeadline(time.Time) error { return nil }

// abort fails the reader and the writer at once. Closing could block, under TLS.
func (o *outbox) abort() { _ = o.SetDeadline(time.Unix(1, 0)) }

// finish gives what is unsent until the deadline, then closes the connection.
// It reports whether the client had stopped reading.
func (o *outbox) finish(deadline time.Time) (slow bool) {
	o.mu.Lock()
	slow = errors.Is(o.err, errSlowReader)
	o.err = net.ErrClosed
	o.mu.Unlock()
	if !slow {
		_ = o.Conn.SetWriteDeadline(deadline)
	}
	o.flushed.Wait()
	_ = o.Close()
	return slow
}

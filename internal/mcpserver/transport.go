package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxMessageBytes = 16 << 20
	// lastAnswersPatience is how long the calls in hand may go on after the input has ended.
	lastAnswersPatience = 30 * time.Second
)

// A transport carries one message on each line. The SDK's own ends the session at the first
// line that is no message, and drops the calls in hand when the input ends, as it does at once in a pipeline.
type transport struct {
	in       *bufio.Reader
	messages chan jsonrpc.Message
	readErr  error // set before messages is closed

	writing sync.Mutex
	out     io.Writer

	unanswered atomic.Int64
	answered   chan struct{} // has an element after each answer

	closed chan struct{}
	close  func()
}

func newTransport(in io.Reader, out io.Writer) *transport {
	t := &transport{in: bufio.NewReader(in), out: out, messages: make(chan jsonrpc.Message), answered: make(chan struct{}, 1), closed: make(chan struct{})}
	t.close = sync.OnceFunc(func() { close(t.closed) })
	return t
}

func (t *transport) Connect(context.Context) (mcp.Connection, error) {
	go t.readMessages() // Nothing can interrupt a read, so Close must not wait for one.
	return t, nil
}

func (t *transport) readMessages() {
	defer close(t.messages)
	defer t.awaitAnswers()
	for t.readErr == nil {
		var line []byte
		if line, t.readErr = t.readLine(); len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		message, err := jsonrpc.DecodeMessage(line)
		if err != nil {
			const refusal = `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":"expected one JSON-RPC message of at most %d bytes on each line"}}`
			_ = t.writeLine(fmt.Appendf(nil, refusal, jsonrpc.CodeParseError, maxMessageBytes)) // The next answer reports a broken output.
			continue
		}
		if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() {
			t.unanswered.Add(1)
		}
		select {
		case t.messages <- message:
		case <-t.closed:
			t.readErr = io.EOF
		}
	}
}

func (t *transport) awaitAnswers() {
	for patience := time.After(lastAnswersPatience); t.unanswered.Load() > 0; {
		select {
		case <-t.answered:
		case <-t.closed:
			return
		case <-patience:
			return
		}
	}
}

func (t *transport) noteAnswer() {
	t.unanswered.Add(-1)
	select {
	case t.answered <- struct{}{}:
	default:
	}
}

// readLine cuts off a line that is too long, which then fails to decode.
func (t *transport) readLine() (line []byte, err error) {
	for {
		part, err := t.in.ReadSlice('\n')
		line = append(line, part[:min(len(part), maxMessageBytes-len(line))]...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func (t *transport) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message, isOpen := <-t.messages:
		if !isOpen {
			return nil, t.readErr
		}
		return message, nil
	case <-t.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *transport) Write(_ context.Context, message jsonrpc.Message) error {
	if _, isAnswer := message.(*jsonrpc.Response); isAnswer {
		defer t.noteAnswer()
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return t.writeLine(line)
}

func (t *transport) writeLine(line []byte) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	_, err := t.out.Write(append(line, '\n'))
	return err
}

func (t *transport) Close() error {
	t.close()
	return nil
}

func (*transport) SessionID() string { return "" }

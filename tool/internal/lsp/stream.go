package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/sourcegraph/jsonrpc2"
)

// maxMessage is in bytes.
const maxMessage = 256 << 20

// A stream frames the messages of a connection. Unlike the library's own, it limits their size, goes on after one that is
// not valid, and keeps parameters from being decoded over and over, since they can hold a file of many megabytes.
type stream struct {
	in *bufio.Reader
	// params are those of the message that was read last.
	params parameters
	// ended is called with the reason why there are no more messages, before the connection hears of it.
	ended func(error)

	writing sync.Mutex
	out     io.Writer
}

// parameters are those of a message.
type parameters struct {
	json []byte
	// text is that of a document which is being opened. The JSON may then have an empty string in its place.
	text string
}

// decode takes any text that an editor may hold, such as half of a surrogate pair.
func decode[T any](data []byte) (value T, err error) {
	err = fastjson.Unmarshal(data, &value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return value, err
}

type envelope struct {
	ID     *jsonrpc2.ID `json:"id,omitempty"`
	Method string       `json:"method"`
	Params extent       `json:"params,omitzero"`
}

// An extent says where a value stands in a message, which spares a copy.
type extent struct{ start, end int64 }

func (e *extent) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	value, err := in.ReadValue()
	*e = extent{in.InputOffset() - int64(len(value)), in.InputOffset()}
	return err
}

func (s *stream) ReadObject(message any) error {
	for {
		body, text, err := s.readBody()
		if err != nil {
			s.ended(err)
			return err
		}
		if body == nil {
			continue
		}
		e, err := decode[envelope](body)
		switch {
		case err != nil && !json.Valid(body):
			s.refuse(jsonrpc2.CodeParseError, "the message is not JSON")
		case err != nil || e.Method == "":
			s.refuse(jsonrpc2.CodeInvalidRequest, "the message is neither a request nor a notification")
		default:
			s.params, e.Params = parameters{body[e.Params.start:e.Params.end], text}, extent{}
			bare, _ := json.Marshal(e) // It has only a name and a number.
			return json.Unmarshal(bare, message)
		}
	}
}

// readBody returns what [readMessage] does, or nil for a message that is too long.
func (s *stream) readBody() (body []byte, text string, err error) {
	length := int64(-1)
	for {
		line, err := s.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return nil, "", errors.New("the header of a message is too long")
		} else if err != nil {
			return nil, "", err
		}
		name, value, _ := strings.Cut(strings.TrimSpace(string(line)), ":")
		if name == "" {
			break
		}
		if n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64); err == nil && strings.EqualFold(name, "Content-Length") {
			length = n
		}
	}
	switch {
	case length < 0:
		return nil, "", errors.New("a message lacks its Content-Length; this command is for an editor to start")
	case length > maxMessage:
		why := fmt.Sprintf("a message of %d MiB was ignored, as the limit is %d MiB", length>>20, maxMessage>>20)
		s.refuse(jsonrpc2.CodeInvalidRequest, why)
		_ = s.WriteObject(warning(why)) // A client that is gone also ends the input.
		_, err := io.CopyN(io.Discard, s.in, length)
		return nil, "", err
	}
	return readMessage(s.in, int(length))
}

// refuse answers a message whose ID is not known, which the library cannot.
func (s *stream) refuse(code int64, why string) {
	_ = s.WriteObject(struct { // A client that is gone also ends the input.
		Version string         `json:"jsonrpc"`
		ID      *jsonrpc2.ID   `json:"id"`
		Error   jsonrpc2.Error `json:"error"`
	}{"2.0", nil, jsonrpc2.Error{Code: code, Message: why}})
}

func (s *stream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.out, message)
}

// Close waits for what is being written, and drops all later messages.
func (s *stream) Close() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.out = io.Discard
	return nil
}

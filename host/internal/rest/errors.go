package rest

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// The causes of an [Error].
var (
	ErrUnauthorized = errors.New("not authenticated")
	ErrForbidden    = errors.New("access denied")
	ErrNotFound     = errors.New("not found")
	ErrSignIn       = errors.New("got a web page, probably to sign in, in place of data")
	ErrRateLimited  = errors.New("rate-limited")
	ErrUnavailable  = errors.New("unavailable")
	ErrRefused      = errors.New("request failed")
)

// An Error is a request that failed. It holds no credentials.
type Error struct {
	Cause error
	// Status is 0 unless the host refused with one.
	Status  int
	message string
	wait    time.Duration
}

func (e *Error) Error() string { return e.message }

func (e *Error) Unwrap() error { return e.Cause }

// MayPass reports whether asking again later may succeed.
func MayPass(err error) bool { return errors.Is(err, ErrRateLimited) || errors.Is(err, ErrUnavailable) }

func (c *Client) failure(address *url.URL, cause error, detail string) *Error {
	message := fmt.Sprintf("%s%s: %s", address.Host, address.EscapedPath(), cause)
	if detail != "" {
		message += " (" + detail + ")"
	}
	return &Error{Cause: cause, message: OneLine(c.Redact.Replace(message))}
}

func (c *Client) networkFailure(address *url.URL, err error) *Error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	lookup, lookupFailed := errors.AsType[*net.DNSError](err)
	badName := lookupFailed && lookup.IsNotFound
	if badCertificate || badName || errors.Is(err, http.ErrSchemeMismatch) {
		return c.failure(address, ErrRefused, err.Error())
	}
	return c.failure(address, ErrUnavailable, err.Error())
}

func (c *Client) refusal(address *url.URL, response *http.Response) *Error {
	detail := "HTTP " + strconv.Itoa(response.StatusCode)
	said := explanation(response.Body)
	if said != "" {
		detail += fmt.Sprintf(": %.200s", c.Redact.Replace(said))
	}
	if wait, limited := c.Quirks.rateLimit(response, said); limited {
		if wait > 0 {
			detail += fmt.Sprintf("; try again in %s", wait.Round(time.Second))
		}
		failure := c.failure(address, ErrRateLimited, detail)
		failure.wait = wait
		return failure
	}
	cause := ErrRefused
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized:
		cause = ErrUnauthorized
	case status == http.StatusForbidden:
		cause = ErrForbidden
	case status == http.StatusNotFound:
		cause = ErrNotFound
	case status == http.StatusNonAuthoritativeInfo:
		cause = ErrSignIn
	case status == http.StatusRequestTimeout, status >= 500 && status != c.Quirks.FinalStatus:
		cause = ErrUnavailable
	case status/100 == 3:
		if location, err := response.Location(); err == nil {
			cause, detail = ErrSignIn, detail+": a redirect to "+c.origin(location)+", which is not followed"
		}
	}
	failure := c.failure(address, cause, detail)
	failure.Status = response.StatusCode
	return failure
}

// explanation returns the message in a host's JSON error, if there is one.
func explanation(body io.Reader) string {
	var answer struct {
		Message, Error json.RawMessage
		Description    json.RawMessage `json:"error_description"`
		Errors         []json.RawMessage
	}
	// A field of another shape is skipped and the others are still filled.
	_ = json.NewDecoder(io.LimitReader(body, 64<<10)).Decode(&answer)
	said := cmp.Or(wordsOf(answer.Message), wordsOf(answer.Description), wordsOf(answer.Error))
	if len(answer.Errors) > 0 { // {"message": "Validation Failed", "errors": ["line must be part of the diff"]}
		said = strings.TrimPrefix(said+": "+wordsOf(answer.Errors[0]), ": ")
	}
	return said
}

// wordsOf reads a string or an object with a message. Any other value stays JSON.
func wordsOf(value json.RawMessage) string {
	var object struct{ Message string }
	if len(value) == 0 || json.Unmarshal(value, &object.Message) == nil {
		return object.Message
	}
	_ = json.Unmarshal(value, &object)
	return cmp.Or(object.Message, string(value))
}

// OneLine makes another program's words safe to print as a part of one line.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

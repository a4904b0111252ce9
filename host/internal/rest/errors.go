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
	Cause   error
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
	return c.failure(address, cause, detail)
}

// explanation returns the message in a host's JSON error, if there is one.
func explanation(body io.Reader) string {
	var answer struct {
		Message     string
		Description string `json:"error_description"`
		Error       struct{ Message string }
	}
	// A field of another shape is skipped and the others are still filled.
	_ = json.NewDecoder(io.LimitReader(body, 64<<10)).Decode(&answer)
	return cmp.Or(answer.Message, answer.Description, answer.Error.Message)
}

// OneLine makes another program's words safe to print as a part of one line.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

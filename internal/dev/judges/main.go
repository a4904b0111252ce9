// Command judges serves the audit with the front ends that are Go modules. They are too heavy for
// the library's go.mod. Its argument names the language; docs/audit.md describes the protocol.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
)

// A reader gives a text's canonical form, or an error if the text is invalid.
type reader func(text string) (form string, err error)

var readers = map[string]reader{"dockerfile": readDockerfile, "hcl": readHCL, "protobuf": readProtobuf}

func main() {
	if len(os.Args) != 2 || readers[os.Args[1]] == nil {
		log.Fatal("usage: judges dockerfile|hcl|protobuf")
	}
	if err := serve(readers[os.Args[1]], json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve(read reader, requests *json.Decoder, replies *json.Encoder) error {
	type message struct {
		Text    string `json:"text"`
		Invalid bool   `json:"invalid"`
	}
	for {
		var request message
		if err := requests.Decode(&request); err != nil {
			return err
		}
		form, err := read(request.Text)
		if err := replies.Encode(message{form, err != nil}); err != nil {
			return err
		}
	}
}

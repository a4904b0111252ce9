package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff/comment"
)

// A hostFlag is the value of --host.
type hostFlag comment.Host

func (h *hostFlag) register(cmd *cobra.Command, usage string) {
	var names []string
	for _, host := range comment.Hosts() {
		names = append(names, string(host))
	}
	last := len(names) - 1
	cmd.Flags().Var(h, "host", usage+": "+strings.Join(names[:last], ", ")+" or "+names[last])
	complete(cmd, "host", names...)
}

func (h *hostFlag) String() string { return string(*h) }

func (*hostFlag) Type() string { return "string" }

func (h *hostFlag) Set(name string) error {
	host, err := comment.ParseHost(name)
	*h = hostFlag(host)
	return err
}

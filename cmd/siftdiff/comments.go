package main

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/filter"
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

type keptComment struct {
	filter.Kept
	Comment   json.RawMessage   `json:"comment"`
	Placement comment.Placement `json:"placement"`
}

type droppedComment struct {
	filter.Dropped
	// Fallback is for a bot that would rather comment on the file than lose the finding.
	Fallback  json.RawMessage    `json:"fallback,omitempty"`
	Placement *comment.Placement `json:"placement,omitempty"`
}

// printComments prints the filter's result with the host's request bodies.
func (f *filterFlags) printComments(cmd *cobra.Command, diff *siftdiff.Diff, result filter.Result) error {
	if f.hostDiff != "" {
		_, err := readNamed(cmd, f.hostDiff, func(r io.Reader) (*siftdiff.Diff, error) {
			return diff, comment.SetHostHunks(diff, r)
		})
		if err != nil {
			return err
		}
	}
	placer, err := comment.NewPlacer(diff, comment.Host(f.host))
	if err != nil {
		return err
	}
	out := struct {
		Kept    []keptComment    `json:"kept"`
		Dropped []droppedComment `json:"dropped"`
		Review  json.RawMessage  `json:"review,omitempty"`
	}{Kept: []keptComment{}, Dropped: []droppedComment{}}
	var placements []comment.Placement
	for _, kept := range result.Kept {
		placement := placer.Place(comment.Remark{
			Path: kept.Path, Old: kept.Side == filter.SideOld, Start: kept.Start, End: kept.End, Body: kept.Suggestion.Body,
		})
		out.Kept, placements = append(out.Kept, keptComment{kept, placement.Request, placement}), append(placements, placement)
	}
	for _, dropped := range result.Dropped {
		entry := droppedComment{Dropped: dropped}
		if s := dropped.Suggestion; dropped.Reason == filter.ReasonOutsideDiff || dropped.Reason == filter.ReasonIncompleteFile {
			placement := placer.Place(comment.Remark{
				Path: dropped.File.Path(), Old: s.Side == filter.SideOld, Start: s.Start, End: s.End, Body: s.Body, OffLines: string(dropped.Reason),
			})
			entry.Fallback, entry.Placement = placement.Request, &placement
		}
		out.Dropped = append(out.Dropped, entry)
	}
	out.Review = placer.Review(placements, "")
	return printJSON(cmd.OutOrStdout(), out)
}

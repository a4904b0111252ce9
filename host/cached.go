package host

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"errors"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/cache"
	"github.com/siftdiff/siftdiff/source"
)

// cacheFormat changes with the way that a result is stored.
const cacheFormat = 1

// maxPushes is how often a request starts again because the pull request moved under it.
const maxPushes = 3

func (s *Service) cached(ctx context.Context, j *job) (*siftdiff.Diff, error) {
	for pushes := 0; ; pushes++ {
		p, err := j.resolve(ctx)
		if err != nil {
			return nil, err
		}
		key, err := j.key(p)
		if err != nil {
			return nil, err
		}
		stored, err := s.cache.Get(ctx, key, func() ([]byte, bool, error) {
			diff, final, err := j.compare(ctx, p)
			if err != nil {
				return nil, false, err
			}
			// JSON would lose bytes that are not UTF-8, tokens and binary contents.
			var out bytes.Buffer
			err = gob.NewEncoder(&out).Encode(diff)
			return out.Bytes(), final && !diff.Truncated && !slices.ContainsFunc(diff.Files, timedOut), err
		})
		if err == nil {
			return decode(stored)
		}
		if !errors.Is(err, errMoved) || pushes == maxPushes {
			return nil, err
		}
	}
}

func (j *job) key(p plan) (cache.Key, error) {
	options := j.request.Options
	options.Jobs, options.Limits = 0, options.Limits.WithDefaults()
	text, err := json.Marshal(struct {
		Format, Engine   int
		Build            string
		API, Project     string
		Plan             plan
		Options          siftdiff.Options
		Source           source.Options
		Include, Exclude []string
		NoMirror         bool
	}{
		cacheFormat, siftdiff.EngineVersion, buildVersion(), j.place.api.String(), j.place.project, p,
		options, j.request.Source, j.request.Include, j.request.Exclude, j.config.NoMirror,
	})
	return sha256.Sum256(text), err
}

// buildVersion names the build, since any change to the code may change a verdict.
func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if strings.HasPrefix(reflect.TypeFor[Service]().PkgPath(), module.Path+"/") {
			return module.Version + module.Sum
		}
	}
	return ""
}

func timedOut(file siftdiff.File) bool { return strings.Contains(file.Fallback, "took longer than") }

func decode(stored []byte) (*siftdiff.Diff, error) {
	var diff siftdiff.Diff
	if err := gob.NewDecoder(bytes.NewReader(stored)).Decode(&diff); err != nil {
		return nil, err
	}
	// Gob turns an empty list into none.
	diff.Files = nonNil(diff.Files)
	for i := range diff.Files {
		file := &diff.Files[i]
		file.Hunks, file.Ranges, file.OldRanges = nonNil(file.Hunks), nonNil(file.Ranges), nonNil(file.OldRanges)
	}
	return &diff, nil
}

func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

package host

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"reflect"
	"runtime/debug"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/cache"
	"github.com/siftdiff/siftdiff/source"
)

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
			var out record
			final, err := j.compare(ctx, p, &out)
			return out.data.Bytes(), final && !out.flawed, cmp.Or(err, out.err)
		})
		if err == nil {
			return readRecord(stored)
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
		recordFormat, siftdiff.EngineVersion, buildVersion(), j.place.api.String(), j.place.project, p,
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

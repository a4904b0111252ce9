package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host"
	"github.com/siftdiff/siftdiff/internal/review"
)

const prHelp = `Compare a pull request on GitHub, GitLab, Bitbucket Cloud, Azure DevOps, Gitea or Forgejo, as a clone would.
With --from and --to, the URL names a repository. The URL's shape tells the kind of host:

  https://github.com/OWNER/REPO/pull/N
  https://gitlab.com/GROUP/PROJECT/-/merge_requests/N
  https://bitbucket.org/WORKSPACE/REPO/pull-requests/N
  https://dev.azure.com/ORG/PROJECT/_git/REPO/pullrequest/N
  https://HOST/OWNER/REPO/pulls/N

A token goes only to the server that it is set for. Any other is asked without one.

  GH_TOKEN, GITHUB_TOKEN   github.com, or the server in GITHUB_SERVER_URL and GITHUB_API_URL
  GH_ENTERPRISE_TOKEN      the server in GH_HOST, or in those two
  GITLAB_TOKEN             the server in GITLAB_HOST, else in CI_SERVER_URL and CI_API_V4_URL, else gitlab.com
  CI_JOB_TOKEN             the server in CI_SERVER_URL, without GITLAB_TOKEN; it mostly reads through git
  BITBUCKET_TOKEN          bitbucket.org; add BITBUCKET_EMAIL for an API token
  AZURE_DEVOPS_EXT_PAT     dev.azure.com, or the self-hosted collection in SYSTEM_COLLECTIONURI
  SYSTEM_ACCESSTOKEN       the collection in SYSTEM_COLLECTIONURI, without AZURE_DEVOPS_EXT_PAT
  GITEA_TOKEN              the server in GITEA_HOST
  FORGEJO_TOKEN            the server in FORGEJO_HOST, else in FORGEJO_SERVER_URL

--api-url names a server directly, and sends it the token for its kind. The API's root is
https://HOST/api/v3 for GitHub, https://HOST/api/v4 for GitLab, https://HOST/2.0 for Bitbucket,
https://HOST/api/v1 for Gitea and Forgejo, and the collection's URL for Azure DevOps.

What the API will not give comes from a local mirror, through git. What neither gives is
listed with the reason, and the result is marked as truncated. --references always needs the mirror.`

type prFlags struct {
	diffFlags
	config  host.Config
	request host.Request
}

func newPRCommand() *cobra.Command {
	var f prFlags
	cmd := &cobra.Command{
		Use:     "pr URL",
		Aliases: []string{"mr"},
		Short:   "Compare a pull or merge request on a code host",
		Long:    prHelp,
		Example: "  siftdiff pr https://github.com/acme/app/pull/7 --format json > diff.json\n" +
			"  siftdiff pr https://gitlab.com/acme/app/-/merge_requests/7 --since 2\n" +
			"  siftdiff pr https://github.com/acme/app --from v1.0 --to main",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one pull request by its URL; see siftdiff pr --help")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.registerHost(cmd)
	f.register(cmd)
	return cmd
}

func (f *prFlags) registerHost(cmd *cobra.Command) {
	flags, defaults := cmd.Flags(), host.Config{}.WithDefaults()
	flags.StringVar((*string)(&f.request.Baseline), "baseline", string(siftdiff.BaselineMergeBase), "the old side's `KIND`: merge-base, earliest-mr-commit or, with --from, explicit")
	flags.StringVar(&f.request.Since, "since", "", "show the interdiff since an earlier `HEAD`, GitLab version or Azure iteration")
	flags.StringVar(&f.request.From, "from", "", "compare a repository from the commit, branch or tag `REV`")
	flags.StringVar(&f.request.To, "to", "", "compare a repository up to `REV`")
	(*hostFlag)(&f.request.Kind).register(cmd, "the `KIND` of host, if the URL does not tell it")
	flags.StringVar(&f.request.APIURL, "api-url", "", "ask the API at `URL`, and send it the token")
	flags.IntVar(&f.config.Concurrency, "concurrency", defaults.Concurrency, "fetch `N` files at once")
	flags.DurationVar(&f.config.Timeout, "timeout", defaults.Timeout, "retry when the host is silent for `TIME`")
	flags.DurationVar(&f.config.MaxWait, "max-wait", defaults.MaxWait, "wait out a rate limit for at most `TIME`, then use the mirror")
	flags.StringVar(&f.config.CacheDir, "cache-dir", os.Getenv("SIFTDIFF_CACHE_DIR"), "keep results in `DIR`; also SIFTDIFF_CACHE_DIR")
	flags.Int64Var(&f.config.CacheBytes, "cache-bytes", defaults.CacheBytes, "keep at most `N` bytes of results")
	flags.StringVar(&f.config.MirrorDir, "mirror-dir", os.Getenv("SIFTDIFF_MIRROR_DIR"), "keep mirrors in `DIR`, not in the user's cache directory; also SIFTDIFF_MIRROR_DIR")
	flags.Int64Var(&f.config.MirrorBytes, "mirror-bytes", defaults.MirrorBytes, "keep at most `N` bytes of mirrors")
	flags.BoolVar(&f.config.NoMirror, "no-mirror", false, "use the API alone")
	complete(cmd, "baseline", "merge-base", "earliest-mr-commit", "explicit")
}

// connect returns the service, and the request for what the flags ask of the URL.
func (f *prFlags) connect(url string, progress *progressLine) (*host.Service, host.Request, error) {
	request := f.request
	request.URL, request.Options, request.Source, request.Include, request.Exclude = url, f.compare, f.source, f.include, f.exclude
	request.References, request.Progress = f.references, progress.show
	f.config.Getenv = os.Getenv
	service, err := host.New(f.config)
	return service, request, err
}

func (f *prFlags) run(cmd *cobra.Command, url string) error {
	if err := f.resolve(cmd.OutOrStdout()); err != nil {
		return err
	}
	progress := newProgressLine(cmd.ErrOrStderr(), 0)
	service, request, err := f.connect(url, progress)
	if err != nil {
		return err
	}
	diff, err := service.Diff(cmd.Context(), request)
	if progress.stop(); err != nil {
		return err
	}
	return f.print(cmd, progress, func(out io.Writer, output review.Output) (bool, error) {
		return review.PrintDiff(cmd.Context(), out, diff, output)
	})
}

package host

import (
	"github.com/siftdiff/siftdiff/host/internal/azure"
	"github.com/siftdiff/siftdiff/host/internal/bitbucket"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/gitea"
	"github.com/siftdiff/siftdiff/host/internal/github"
	"github.com/siftdiff/siftdiff/host/internal/gitlab"
)

// hosts is the one place where this package names them. Messages keep this order.
var hosts = forge.Hosts{
	&github.Host,
	&gitlab.Host,
	&bitbucket.Host,
	&azure.Host,
	&gitea.Host,
}

package git

// WalkTrees is for tests that import packages which import this one.
var WalkTrees = (*Repo).walkTrees

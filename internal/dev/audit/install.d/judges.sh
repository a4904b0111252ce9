# The judges of Dockerfiles, HCL and protobuf, and real code for them.
go build -C "$here/../judges" -o "$tools/bin/siftdiff-judges" .
debian_source grpc '*.proto' '*/Dockerfile'
debian_source golang-github-hashicorp-hcl-v2 '*.hcl'
debian_source golang-github-hashicorp-terraform-json '*.tf'

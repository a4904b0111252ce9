#!/bin/sh
# Installs the compilers and projects of the audit of references into DIR/references.
# The other audit's installer runs packages.sh, and so lends it its functions.
exec "$(dirname "$0")/../audit/install.sh" "$1/references" ../../refaudit/packages

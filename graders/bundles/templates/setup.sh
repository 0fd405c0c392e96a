#!/usr/bin/env bash
# Gradescope runs this once, as root on Ubuntu 22.04, to build the autograder's image.
set -euo pipefail
umask 022
export DEBIAN_FRONTEND=noninteractive
# Students' programs run as other users, who cannot reach a toolchain below /root.
export PATH="/opt/goldstar-node/bin:/usr/bin:/bin:$PATH"
source_folder=$(cd "$(dirname "$0")" && pwd)
[ -d "$source_folder/goldstar" ] || source_folder=/autograder/source

apt-get update
apt-get install -y --no-install-recommends ca-certificates curl util-linux

# Ubuntu's own Node is far too old.
if ! node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b < 2019 ? 1 : 0)' 2>/dev/null; then
  release=v20.20.2
  case $(uname -m) in
    aarch64) archive=node-$release-linux-arm64.tar.gz ;;
    *) archive=node-$release-linux-x64.tar.gz ;;
  esac
  download=$(mktemp -d)
  cd "$download"
  curl --fail --silent --show-error --location --retry 3 --remote-name-all \
    "https://nodejs.org/dist/$release/$archive" "https://nodejs.org/dist/$release/SHASUMS256.txt"
  grep " $archive\$" SHASUMS256.txt | sha256sum --check
  mkdir -p /opt/goldstar-node
  tar -xzf "$archive" -C /opt/goldstar-node --strip-components 1 --no-same-owner
  cd /
  rm -r "$download"
  hash -r
fi

{{install}}

# A tool that is missing or too old stops the build here, and not a student's submission later.
node "$source_folder/goldstar/autograder.mjs" prepare

# Goldstar with the toolchains of its built-in languages, for grading on macOS or Windows. docs/container.md has the steps.
FROM debian:trixie-slim AS base
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates nodejs \
 && rm -rf /var/lib/apt/lists/*

FROM base AS package
RUN apt-get update && apt-get install -y --no-install-recommends npm
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm pack --silent && tar -xzf goldstar-*.tgz -C /opt

FROM base
# Add what your own assignments need, with --build-arg MORE="golang python3-scipy".
ARG MORE=""
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap git openssh-client make g++ libgtest-dev default-jdk-headless ant junit5 \
      python3 python3-pytest python3-pandas python3-matplotlib ruby $MORE \
 && rm -rf /var/lib/apt/lists/*
COPY --from=package /opt/package /opt/goldstar
RUN ln -s /opt/goldstar/bin/goldstar.js /usr/local/bin/goldstar
# Only root may enter /root, so students' programs cannot read the course even where a shared folder ignores permissions.
WORKDIR /root/course
ENTRYPOINT ["goldstar"]

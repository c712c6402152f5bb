# One image for every service. The classic builder is enough: nothing here needs BuildKit.
ARG RUST_IMAGE=rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

# The workspace with empty crates. It changes only when a manifest does...
FROM ${RUST_IMAGE} AS skeleton
COPY . /source
WORKDIR /source
RUN mkdir /skeleton \
    && find . \( -name 'Cargo.*' -o -name lib.rs -o -name main.rs -o -name build.rs \) \
        -exec cp --parents --target-directory /skeleton {} + \
    && for file in $(find /skeleton -name '*.rs'); do echo 'fn main() {}' >"$file"; done

# ...so the layer that holds the built dependencies outlives any change to the code.
FROM ${RUST_IMAGE} AS build
WORKDIR /source
COPY --from=skeleton /skeleton .
RUN cargo build --release --locked --package umpire
COPY . .
# Cargo goes by modification times, and the real files are older than the empty ones.
RUN find . -path ./target -prune -o -name '*.rs' -exec touch {} + \
    && cargo build --release --locked --package umpire \
    && install -D target/release/umpire /image/usr/local/bin/umpire \
    && install -D --mode 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt

FROM ${RUNTIME_IMAGE}
# A new volume takes its owner from the folder that it is mounted on.
RUN install --directory --owner 10001 --group 10001 --mode 700 /data /keys
COPY --from=build /image /
USER 10001:10001
ENV UMPIRE_LISTEN=0.0.0.0:8765 UMPIRE_DATA_DIR=/data
EXPOSE 8765
HEALTHCHECK --interval=5s --timeout=4s --start-period=30s CMD ["umpire", "probe"]
ENTRYPOINT ["umpire"]
CMD ["serve"]

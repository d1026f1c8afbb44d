# From the project's root:
#   docker build -f tools/packaging/Dockerfile -t truewake .
#   docker run -p 7777:7777/udp -p 7778:7778 truewake serve cove --bots 8

FROM debian:12-slim AS build
COPY . /src
WORKDIR /src
RUN tools/build/packages.sh install build && make deb

FROM debian:12-slim
RUN --mount=from=build,source=/src/build,target=/build \
    apt-get update && \
    apt-get install --yes --no-install-recommends /build/truewake_*.deb && \
    rm -rf /var/lib/apt/lists/* && \
    install -d -o 10000 -g 10000 /data
USER 10000:10000
WORKDIR /data
ENV TRUEWAKE_BIND=0.0.0.0
EXPOSE 7777/udp 7778/tcp
HEALTHCHECK CMD truewake query "127.0.0.1:${TRUEWAKE_PORT:-7777}"
ENTRYPOINT ["truewake"]
CMD ["serve"]

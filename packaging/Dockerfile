FROM debian:12 AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /source
RUN make -C /source deb

FROM debian:12-slim
COPY --from=build /source/build/chshift_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends systemd-standalone-sysusers /tmp/chshift_*.deb \
    && rm -r /tmp/chshift_*.deb /var/lib/apt/lists \
    && install -d -o chshift -m 700 /var/lib/chshift
ENV STATE_DIRECTORY=/var/lib/chshift
USER chshift
ENTRYPOINT ["chshift"]
CMD ["serve", "--config", "/etc/chshift/chshift.yaml"]

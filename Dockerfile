# Any base will do that has Python 3.15 or newer as `python`, with venv, pip and CA certificates.
ARG BASE=python:3.15-slim-trixie

FROM ${BASE} AS build
WORKDIR /source
COPY . .
# pip compiles to bytecode here, which a read-only container could not do later.
RUN python -m venv --without-pip /opt/heardback \
    && python -m pip --python /opt/heardback/bin/python install --no-cache-dir -c constraints.txt . \
    && find /opt/heardback -type d -name tests -prune -exec rm -r {} +

FROM ${BASE}
COPY --from=build /opt/heardback /opt/heardback
# Only /data is written. SQLITE_TMPDIR is for /forget, which rewrites the whole database.
ENV PATH=/opt/heardback/bin:$PATH \
    DATABASE_PATH=/data/heardback.db \
    SQLITE_TMPDIR=/data \
    MPLCONFIGDIR=/data/.matplotlib \
    WEBHOOK_HOST=0.0.0.0
# A new named volume starts as a copy of /data, so the first chart finds its fonts listed.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data heardback \
    && python -c "import matplotlib.font_manager" \
    && chown -R heardback: /data \
    && chmod 700 /data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["heardback", "health"]
ENTRYPOINT ["heardback"]
CMD ["run"]

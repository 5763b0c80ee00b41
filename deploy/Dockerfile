# From the repository's root: docker build --file deploy/Dockerfile --tag daily-spades .

FROM python:3.13-slim AS build
RUN python -m venv /opt/daily
COPY requirements.txt /source/
RUN /opt/daily/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY daily /source/daily
COPY templates /source/templates
RUN /opt/daily/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim
COPY --from=build /opt/daily /opt/daily
RUN useradd --uid 10001 --create-home daily && install --directory --owner daily /data
USER 10001
WORKDIR /home/daily
ENV PATH="/opt/daily/bin:$PATH" DAILY_DATA_DIR=/data PORT=8000
# The private Valkey, which each new container would otherwise have to download.
RUN python -c "from daily.ops.private_redis.program import find_server; find_server()" \
    && rm --recursive .cache/daily-spades/downloads
# Compiling the bots here spares each new container the wait, when it runs on the same kind of processor.
RUN python -c "from daily import bots; from daily.deals import prover; bots.warm_up(); prover.warm_up()"
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.environ['PORT']}/healthz\")"]
CMD ["daily", "serve", "--host", "0.0.0.0"]

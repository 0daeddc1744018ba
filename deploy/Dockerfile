# In the checkout: docker build -f deploy/Dockerfile -t nttbot .
FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/nttbot \
    && /opt/nttbot/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data --create-home --skel /dev/null nttbot
COPY --from=build /opt/nttbot /opt/nttbot
# The volume holds nttbot/nttbot.sqlite3, the compiled solvers under cache/, and config.toml if any.
ENV PATH=/opt/nttbot/bin:$PATH XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
CMD ["nttbot", "run"]

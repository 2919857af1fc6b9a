FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/source/constraints.txt
WORKDIR /source
COPY constraints.txt .
# PyTorch's usual build brings gigabytes of GPU libraries. Its dependencies come with Paatra's.
RUN python -m venv /opt/paatra \
    && /opt/paatra/bin/pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN /opt/paatra/bin/pip install .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --home-dir /data paatra \
    && install -d -o paatra -g paatra -m 700 /data
COPY --from=build /opt/paatra /opt/paatra
# The data folder is also the home, so the downloaded encoder is kept with it.
ENV PATH=/opt/paatra/bin:$PATH PAATRA_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# A start may first have to back up and migrate a large database.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30m CMD ["python", "-c", \
    "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["paatra"]
CMD ["serve", "--host=0.0.0.0"]

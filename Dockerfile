FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/elobook UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.12-slim
RUN useradd --uid 1000 --create-home elobook && install -d -o elobook -g elobook -m 700 /data
COPY --from=build /opt/elobook /opt/elobook
ENV PATH=/opt/elobook/bin:$PATH ELOBOOK_DATA=/data
USER elobook
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health/', timeout=8)"]
CMD ["elobook", "start", "--host", "0.0.0.0"]

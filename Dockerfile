# scikit-network has no wheel for this Python, and only the full image has a compiler.
FROM python:3.14 AS leiden
COPY requirements-leiden.txt .
RUN pip wheel --no-deps --requirement requirements-leiden.txt --wheel-dir /wheels

FROM python:3.14-slim

# scikit-network links against OpenMP.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -r /var/lib/apt/lists
RUN useradd --create-home --uid 1000 triptych && install -d -m 700 -o triptych /data
WORKDIR /app
COPY requirements-dev.txt .
COPY . source
COPY --from=leiden /wheels source/wheels
RUN pip install --no-cache-dir --constraint requirements-dev.txt \
    "./source[cluster]" source/wheels/*.whl && rm -r source

USER triptych
ENV TRIPTYCH_HOME=/data
# Compile the kernels now. On another kind of processor they are compiled again at the first start.
RUN python -m triptych.core.methods.compiled

VOLUME /data
EXPOSE 8050
HEALTHCHECK --start-period=30s CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8050/healthz', timeout=5)"]
CMD ["triptych", "--host", "0.0.0.0", "--no-browser"]

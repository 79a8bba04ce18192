# One image serves as the hub, a worker and the Chroma server, so that their versions agree.
FROM python:3.11-slim

ARG EXTRAS="postgres"
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY agent_sdk /source/agent_sdk
COPY hub /source/hub
COPY vaults /source/vaults
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source${EXTRAS:+[$EXTRAS]}" \
    && useradd --create-home hub \
    && install --directory --owner hub --mode 700 /data /models

USER hub
ENV CRYSTAL_HUB_DATA=/data HF_HOME=/models
EXPOSE 7717
CMD ["crystal-hub", "serve", "--host", "0.0.0.0"]

"""Google Vertex AI's text embeddings, with application default credentials."""

import threading
from typing import Any
from urllib.parse import quote

import google.auth
from google.auth.exceptions import GoogleAuthError
from google.auth.transport.requests import Request

from agent_sdk.errors import Unavailable
from hub.index.embedders import LocalOptions, Purpose, Spec
from hub.index.embedders.remote import Capacity, RemoteEmbedder

_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_TASKS = {"query": "RETRIEVAL_QUERY", "passage": "RETRIEVAL_DOCUMENT"}


class Embedder(RemoteEmbedder):
    """A client of Vertex AI."""

    def __init__(self, spec: Spec, local: LocalOptions) -> None:
        super().__init__(spec, local)
        self._credentials: Any
        self._credentials, own_project = google.auth.default(scopes=[_SCOPE])
        self._refreshing = threading.Lock()
        if not (project := spec.project or own_project):
            raise Unavailable("Vertex AI needs a project. Set `embedding_project`.")
        region = spec.region or "us-central1"
        host = "aiplatform" if region == "global" else f"{region}-aiplatform"
        endpoint = (spec.endpoint or f"https://{host}.googleapis.com").rstrip("/")
        place = f"projects/{quote(project)}/locations/{quote(region)}"
        self._url = f"{endpoint}/v1/{place}/publishers/google/models/{quote(spec.model)}:predict"

    @property
    def limits(self) -> Capacity:
        one_at_a_time = self.spec.model.startswith("gemini-embedding")
        return Capacity(texts=1 if one_at_a_time else 250, tokens_each=2048, tokens_in_all=20_000)

    def request(self, texts: list[str], purpose: Purpose) -> list[list[float]]:
        instances = [{"content": text, "task_type": _TASKS[purpose]} for text in texts]
        body = {"instances": instances, "parameters": {"autoTruncate": True}}
        predictions = self.post(self._url, body, self._token())["predictions"]
        return [prediction["embeddings"]["values"] for prediction in predictions]

    def _token(self) -> str:
        with self._refreshing:
            try:
                if not self._credentials.valid:
                    self._credentials.refresh(Request())
            except GoogleAuthError as error:
                raise Unavailable(f"Google gave no access token: {error}") from error
            return str(self._credentials.token)

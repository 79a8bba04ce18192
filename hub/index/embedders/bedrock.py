"""Amazon Bedrock's Titan and Cohere embeddings, with boto3's usual credentials."""

import json
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from agent_sdk.errors import Unavailable
from hub.index.embedders import LocalOptions, Purpose, Spec
from hub.index.embedders.remote import Busy, Capacity, RemoteEmbedder

_INPUT_TYPES = {"query": "search_query", "passage": "search_document"}


class Embedder(RemoteEmbedder):
    """A client of Bedrock."""

    def __init__(self, spec: Spec, local: LocalOptions) -> None:
        super().__init__(spec, local)
        self._is_cohere = "cohere.embed" in spec.model
        if not (self._is_cohere or "titan-embed" in spec.model):
            raise Unavailable(f"{spec.model} is neither a Titan nor a Cohere embedding model.")
        once = Config(retries={"total_max_attempts": 1})  # Retries are made as for any provider.
        self._bedrock = boto3.Session().client(
            "bedrock-runtime", region_name=spec.region, endpoint_url=spec.endpoint, config=once
        )

    @property
    def limits(self) -> Capacity:
        if self._is_cohere:
            return Capacity(texts=96, tokens_each=8192, characters_each=2048)
        return Capacity(texts=1, tokens_each=8192)

    def request(self, texts: list[str], purpose: Purpose) -> list[list[float]]:
        if not self._is_cohere:
            return [self._invoke({"inputText": texts[0]})["embedding"]]
        body = {"texts": texts, "input_type": _INPUT_TYPES[purpose], "truncate": "END"}
        vectors = self._invoke(body)["embeddings"]
        return list(vectors["float"] if isinstance(vectors, dict) else vectors)

    def _invoke(self, body: dict[str, Any]) -> Any:
        try:
            response = self._bedrock.invoke_model(
                modelId=self.spec.model, body=json.dumps(body), contentType="application/json"
            )
            return json.load(response["body"])
        except ClientError as error:
            status = error.response["ResponseMetadata"]["HTTPStatusCode"]
            raise self.refusal(status, str(error)) from error
        except BotoCoreError as error:
            raise Busy(f"bedrock cannot be reached ({error}).") from error

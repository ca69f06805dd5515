"""An OpenAI-compatible server. There is no default one, and its key appears in no message."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import orjson

from curator.language_model.prompts import Message
from curator.language_model.replies import Reply
from curator.records import CuratorError

_SHORTEST_SECRET = 8
"""Local servers are given keys such as `x`, which any text may hold."""
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_SHOWN = 200
"""Characters of a server's error message."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str | None = field(default=None, repr=False)
    """Such as http://localhost:8080/v1. By default OPENAI_BASE_URL, and otherwise none."""
    concurrency: int = 4
    timeout: float = 120
    retries: int = 3
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """More fields of each request. None leaves out `temperature` or `max_tokens`."""


class Unanswered(CuratorError):
    """A request got no reply. If it `is_final`, no other would either."""

    def __init__(self, message: str, is_final: bool = False) -> None:
        super().__init__(message)
        self.is_final = is_final


class Client:
    """It connects at the first request, and may be used from several threads."""

    def __init__(self, endpoint: Endpoint, model: str) -> None:
        url = (endpoint.url or os.environ.get("OPENAI_BASE_URL", "")).strip()
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        self._endpoint, self._model, self.host = endpoint, model, self._hidden(_host(url))
        if not (self._key.isascii() and self._key.isprintable()):
            raise CuratorError("OPENAI_API_KEY holds a character that no key has. Set it again.")
        if endpoint.concurrency < 1 or endpoint.retries < 0 or not endpoint.timeout > 0:
            raise CuratorError("Give a concurrency and a timeout above 0, and retries from 0.")
        try:
            import openai
        except ImportError:
            raise CuratorError(
                'A language model needs an extra. In Curator\'s folder, run: pip install ".[llm]"'
            ) from None
        self._client = openai.OpenAI(
            base_url=url.rstrip("/").removesuffix("/chat/completions"),
            api_key=self._key or "none",
            timeout=endpoint.timeout,
            max_retries=endpoint.retries,
            # Neither a redirect nor a proxy may take the text where the user did not send it.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False, trust_env=urlsplit(url).hostname not in _THIS_MACHINE
            ),
        )

    @property
    def origin(self) -> str:
        return f"{self._hidden(self._model)} at {self.host}"

    def close(self) -> None:
        self._client.close()

    def reply(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        """The client retries after 429, a server's error or a time-out."""
        import openai

        given = {"temperature": 0, "max_tokens": max_tokens, **self._endpoint.parameters}
        turns: Any = messages
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._model,
                messages=turns,
                extra_body={name: value for name, value in given.items() if value is not None},
            )
            return self._read(response.content)
        except openai.APITimeoutError:
            failure = Unanswered(f"no reply in {self._endpoint.timeout:g} s. Raise --timeout.")
        except openai.APIStatusError as error:
            failure = self._refusal(error.status_code, error.body)
        except openai.OpenAIError:
            failure = Unanswered("no connection. Check --endpoint, and that the server is running.")
        raise failure  # Out here, no traceback holds the library's error, which may show the key.

    def _read(self, body: bytes) -> Reply:
        try:
            choice = orjson.loads(body)["choices"][0]
            text, ending = choice["message"].get("content"), choice.get("finish_reason")
        except (ValueError, LookupError, TypeError, AttributeError):
            return Reply("")
        # A reply that quotes the key must not be stored.
        is_good = isinstance(text, str) and self._hidden(text) == text
        return Reply(text if is_good else "", ending in ("length", "content_filter", "abort"))

    def _refusal(self, status: int, body: object) -> Unanswered:
        if status in (401, 403):  # Servers quote part of a wrong key.
            return Unanswered(f"the key was refused ({status}). Check OPENAI_API_KEY.", True)
        if status < 400:
            return Unanswered(f"it redirects ({status}). Give --endpoint the final address.", True)
        said = body.get("message") or body.get("detail") if isinstance(body, dict) else body
        said = " ".join(self._hidden(said).split())[:_SHOWN] if isinstance(said, str) else ""
        advice = " Check the model's name, and that --endpoint ends in /v1." * (status == 404)
        return Unanswered(f"error {status}{f' ({said})' * bool(said)}.{advice}", status == 404)

    def _hidden(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


def _host(url: str) -> str:
    """Messages never show the rest of an address, which may hold a secret."""
    if not url:
        raise CuratorError(
            "No endpoint is named, so nothing was sent. Name one with --endpoint, such as "
            "http://localhost:8080/v1, or in OPENAI_BASE_URL."
        )
    try:
        parts = urlsplit(url)
        is_plain = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_plain = False
    if not is_plain or not url.isprintable() or set("@?# ").intersection(url):
        raise CuratorError(
            "The endpoint must read like http://localhost:8080/v1, without a password or a query. "
            "A key goes in OPENAI_API_KEY."
        )
    return parts.netloc

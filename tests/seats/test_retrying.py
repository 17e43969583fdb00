"""Passing errors, pace, and the way to a server: proxies and certificates."""

import datetime
import ipaddress
import socketserver
import ssl
import threading
from contextlib import contextmanager

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from doctrine._util.network import is_local, is_this_machine, proxy_for
from doctrine.errors import DoctrineError, ProviderError
from tests.league.leagues import wait_until
from tests.seats import provider_replies
from tests.seats.asking import ask, policy
from tests.seats.fake_provider import SHEET, FakeProvider, after, drop, fails, html, says, stall

both_apis = pytest.mark.parametrize("seat", ["anthropic:m", "openai:m"])
START = {"type": "message_start", "message": {"content": []}}
OVERLOADED = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}


@both_apis
@pytest.mark.parametrize(
    "error",
    [
        *(fails(429), fails(529), fails(200, code=502), html, drop),
        lambda call: provider_replies.stream(call, [START]),
        lambda call: provider_replies.stream(call, [START, OVERLOADED]),
    ],
    ids=["429", "529", "error inside a 200", "html", "dropped", "stream ends", "error in a stream"],
)
def test_a_passing_error_is_retried_aloud(server, seat, error):
    server.scripts["m"] = [error, says(SHEET)]
    told = []
    assert ask(seat, told=told).fallback is None
    assert sum("retrying" in line for line in told) == 1


def test_a_server_that_is_loading_its_model_is_waited_for(server):
    server.scripts["m"] = [*[fails(503, "Loading model", {"Retry-After": "0.01"})] * 9, says(SHEET)]
    assert ask("llamacpp:m").fallback is None


def test_only_odd_answers_in_a_row_end_the_retries(server):
    def padding(call):
        call.respond(200, "\n  \n")

    busy = fails(529, headers={"Retry-After": "0.01"})
    server.scripts["m"] = [busy, html, padding, html, says(SHEET)]
    assert ask("openrouter:m").fallback is None


def test_retries_end_at_the_deadline(server):
    server.scripts["m"] = [after(400, fails(529))]
    assert ask("openai:m", deadline=600).fallback.startswith(("unavailable: HTTP 529", "timeout"))
    assert len(server.requests) > 1


@both_apis
def test_a_stall_ends_at_the_deadline(server, seat):
    server.scripts["m"] = [stall]
    with pytest.raises(ProviderError, match=r"(?s)no-fallback.*timeout"):
        ask(seat, deadline=0.5, fallback=False)


def test_a_page_that_is_no_api_is_not_waited_on(server):
    server.scripts["m"] = [html]
    assert ("check the base URL" in ask("openai:m").fallback, len(server.requests)) == (True, 3)


@pytest.mark.parametrize(
    ("seat", "busy"),
    [
        ("anthropic:m", fails(429, headers={"Retry-After": "1.5"})),
        ("azure:m", fails(429, headers={"Retry-After-Ms": "1500"})),
        ("gemini:m", fails(429, "Check your plan and billing.", details=[{"retryDelay": "1.5s"}])),
    ],
)
def test_the_wait_that_a_provider_asks_for_is_honoured(server, seat, busy):
    server.scripts["m"] = [busy, says(SHEET)]
    assert ask(seat).fallback is None
    assert server.calls[1].time - server.calls[0].time >= 1.5


def once_another_retries(told, act):
    def later(call):
        wait_until(lambda: any("retrying" in line for line in told))
        act(call)

    return later


def test_after_a_429_the_other_calls_to_that_provider_wait_too(server):
    told = []
    server.scripts["a"] = [fails(429, headers={"Retry-After": "1.5"}), says(SHEET)]
    server.scripts["b"] = [once_another_retries(told, says("Hm.")), says(SHEET)]
    ask("openai:a", "openai:b", told=told)
    refused, _ = (call.time for call in server.calls if call.model == "a")
    _, second = (call.time for call in server.calls if call.model == "b")
    assert second - refused >= 1.5


def test_a_fatal_error_ends_another_seats_retries(server):
    server.scripts["m"] = [fails(429, headers={"Retry-After": "50"})]
    told = []
    server.scripts["gone"] = [once_another_retries(told, fails(404, "no such model"))]
    with pytest.raises(ProviderError, match="does not know the model"):
        ask("openai:m", "ollama:gone", told=told)
    assert not any("abandoned" in line for line in told)


@pytest.mark.parametrize(
    ("seat", "cure"), [("ollama:m", "ollama serve"), ("anthropic:m", "ANTHROPIC_BASE_URL")]
)
def test_a_local_server_that_is_down_stops_the_command_with_the_cure(monkeypatch, seat, cure):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "any")
    told = []
    with pytest.raises(ProviderError, match=cure):
        ask(seat, told=told, deadline=600)
    assert sum("retrying" in line for line in told) == 2


def test_a_ladder_moves_on_from_a_server_that_is_down(tmp_path):
    entry = ask(policy(tmp_path, "vllm:m", 'ladder = ["mock:loyalist"]'))
    assert (entry.model, "vllm serve" in entry.repairs[0]) == ("mock:loyalist", True)


@pytest.fixture
def no_proxies(monkeypatch):
    for name in ("http", "https", "all", "no"):
        monkeypatch.delenv(f"{name}_proxy", raising=False)
        monkeypatch.delenv(f"{name.upper()}_PROXY", raising=False)
    return monkeypatch


@both_apis
@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_no_proxy_takes_a_call_to_this_machine(server, no_proxies, closed_url, seat, scheme):
    server.scripts["m"] = [says(SHEET)]
    for variable in ("HTTP_PROXY", "ALL_PROXY"):
        no_proxies.setenv(variable, closed_url.replace("http", scheme))
    assert ask(seat).fallback is None


@contextmanager
def socks_proxy_before(server):
    """Hand every connection to the fake server, whatever host it is for."""

    class Handshake(socketserver.BaseRequestHandler):
        def handle(self):
            for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                self.request.recv(512)
                self.request.sendall(answer)
            server.finish_request(self.request, self.client_address)

    with socketserver.TCPServer(("127.0.0.1", 0), Handshake) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield f"socks5h://127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()


@pytest.mark.parametrize(
    ("seat", "path"), [("anthropic:m", "anthropic"), ("openai:m", "openai/v1")]
)
def test_other_calls_go_through_an_http_or_socks_proxy(server, no_proxies, tmp_path, seat, path):
    server.scripts["m"] = [says(SHEET)]
    seat = policy(tmp_path, seat, f'base_url = "http://only-the-proxy.invalid/{path}"')
    with socks_proxy_before(server) as socks:
        for sample, proxy in enumerate([server.url, socks]):
            no_proxies.setenv("ALL_PROXY", proxy)
            assert ask(seat, sample=sample).fallback is None
    assert [call.headers["Host"] for call in server.calls] == ["only-the-proxy.invalid"] * 2


def test_a_bad_proxy_variable_is_named_without_its_password(no_proxies):
    no_proxies.setenv("HTTPS_PROXY", "socks4://me:hunter2@127.0.0.1:1")
    with pytest.raises(DoctrineError, match="HTTPS_PROXY must look like") as caught:
        proxy_for("https://a.invalid")
    assert "hunter2" not in str(caught.value)
    no_proxies.setenv("NO_PROXY", "a.invalid")
    assert proxy_for("https://a.invalid") is None


@pytest.mark.parametrize(
    ("host", "kinds"),
    [
        *((host, (True, True)) for host in ("localhost", "127.0.0.2", "[::1]", "0.0.0.0")),
        *((host, (False, True)) for host in ("192.168.1.5", "gpu", "host.docker.internal")),
        *((host, (False, False)) for host in ("api.invalid", "localhost.invalid")),
    ],
)
def test_which_hosts_are_this_machine_and_which_are_local(host, kinds):
    assert (is_this_machine(f"http://{host}:80"), is_local(f"http://{host}:80")) == kinds


def own_certificate(path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    addresses = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = unsigned.add_extension(addresses, critical=False).sign(key, hashes.SHA256())
    pem, private = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    secret = key.private_bytes(pem, private, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + secret)
    return path


@pytest.mark.parametrize(
    ("seat", "path"), [("anthropic:m", "anthropic"), ("openai:m", "openai/v1")]
)
def test_both_clients_trust_the_same_certificates(server, tmp_path, monkeypatch, seat, path):
    context, secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), FakeProvider()
    context.load_cert_chain(own_certificate(tmp_path / "own.pem"))
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    secure.scripts["m"] = [says(SHEET)]
    seat = policy(tmp_path, seat, f'base_url = "{secure.url.replace("http", "https")}/{path}"')
    with secure.serving():
        with pytest.raises(ProviderError, match="SSL_CERT_FILE"):
            ask(seat)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
        assert ask(seat).fallback is None

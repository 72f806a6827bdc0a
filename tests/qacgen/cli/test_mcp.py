import asyncio
import json
import os
import re
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import httpx
import pytest
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.slow


def cited(home):
    return next(item["citations"][0] for item in home.items() if item["answerable"])


def test_a_client_started_from_the_printed_entry_calls_all_five_tools(published, tmp_path):
    entry = json.loads(published.command("mcp", "--print-config").stdout)["mcpServers"]["qacgen-default"]
    citation = cited(published)
    quote, page = citation["quote"], citation["page"]

    async def converse():
        async with Client(StdioServerParameters(**entry, cwd=tmp_path, env=dict(os.environ))) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            tools = (await client.list_tools()).tools
            assert [tool.annotations.read_only_hint for tool in tools] == [True] * 5
            for search in ("vector_search", "keyword_search"):
                (best,) = (await call(search, query=quote, k=1))["results"]
                assert quote in best["text"]
            (book,) = (await call("read_curriculum_structure"))["books"]
            (chapter,) = (c for c in book["chapters"] if c["title"] == best["heading_path"][0])
            passages = (await call("read_section_content", section=chapter["id"]))["passages"]
            assert best["text"] in [passage["text"] for passage in passages]
            altered = quote.replace(" ", " never ", 1)
            checks = [
                await call("verify_citation", quote=q, page=p)
                for q, p in ((quote, page), (quote, page + 3), (altered, page))
            ]
            assert [(check["verified"], check["reason"], check["page"]) for check in checks] == [
                (True, None, page),
                (False, "wrong_page", page),
                (False, "not_found", None),
            ]

    asyncio.run(converse())


def test_http_serves_a_client_on_loopback_and_refuses_foreign_hosts_and_origins(published):
    async def verified(url):
        async with Client(url) as client:
            result = await client.call_tool("verify_citation", {"quote": cited(published)["quote"]})
            return result.structured_content["verified"]

    with published.start("mcp", "--port", "0", stdout=subprocess.PIPE) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            assert urlsplit(url).hostname == "127.0.0.1"
            assert asyncio.run(verified(url))
            foreign = ({"Host": "example.org"}, {"Origin": "http://example.org"})
            assert [httpx.post(url, json={}, headers=h, trust_env=False).status_code for h in foreign] == [421, 403]
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
        finally:
            server.kill()


def test_a_port_in_use_is_bad_input(published):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = published.command("mcp", "--port", taken.getsockname()[1])
    assert (result.exit_code, "is in use" in result.stderr) == (2, True)


@pytest.mark.parametrize(("host", "name"), [("0.0.0.0", socket.gethostname()), ("::1", "[::1]")], ids=["all", "IPv6"])
def test_the_printed_entry_has_an_address_that_a_client_can_reach(first_run, host, name):
    printed = first_run.command("mcp", "--host", host, "--token", "a-long-enough-secret", "--print-config").stdout
    assert json.loads(printed)["mcpServers"]["qacgen-default"]["url"] == f"http://{name}:8766/mcp/default"

CALL = """async url => {
  const headers = {
    "Content-Type": "application/json", "Authorization": "Bearer any", "Mcp-Method": "tools/list",
  };
  const body = JSON.stringify({jsonrpc: "2.0", id: 1, method: "tools/list"});
  const response = await fetch(url, {method: "POST", headers, body});
  return [response.status, await response.json()];
}"""


def test_a_client_on_another_origin_can_read_why_it_is_refused(open_page, live_server):
    # The same server by another name is another origin. Its own policy would stop the call.
    page = open_page(bypass_csp=True)
    page.goto(live_server.url.replace("localhost", "127.0.0.1") + "/robots.txt")
    status, answer = page.evaluate(CALL, f"{live_server.url}/mcp")
    assert status == 403
    assert "outside the browser" in answer["error"]["message"]

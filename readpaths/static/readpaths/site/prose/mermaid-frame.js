// The other end of mermaid.js.

async function draw({ source, options }) {
  const { svg, width, height } = await mermaid.render("diagram", source, options);
  // Without its styles, of which the policy here would complain.
  const bare = svg.replace(/<style[^]*?<\/style>| style="[^"]*"/g, "");
  const picture = new DOMParser().parseFromString(bare.replaceAll("</tspan>", " </tspan>"), "image/svg+xml");
  const read = (selector) => [...picture.querySelectorAll(selector)].map((each) => each.textContent.trim());
  const alt = read(":root > title, :root > desc").join(". ") || [...new Set(read("text"))].join(", ");
  return { svg, width, height, alt };
}

addEventListener("message", async ({ data, ports: [port] }) => {
  port?.postMessage(window.mermaid ? await draw(data).catch((error) => ({ fault: error.message })) : {});
});

// Asks the server, and says what went wrong.

export const UNREACHABLE = "loopfinder does not answer. Start it again, and nothing will have been lost.";

export async function ask(address, options = {}) {
  const reply = await fetch(address, {method: "POST", ...options}).catch(error => {
    throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}

export async function* linesOf(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map(line => JSON.parse(line));
  }
}

export function sentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

export function complain(message) {
  const notice = document.getElementById("trouble");
  notice.hidden = false;
  notice.textContent = sentence(message);
  notice.scrollIntoView({block: "nearest"});
}

// Shows an answer part by part, as the server sends it.
import {UNREACHABLE, ask, linesOf, sentence} from "./server.js";

const answers = new Map();

export function answerIn(id) {
  if (!answers.has(id)) answers.set(id, new Answer(document.getElementById(id)));
  return answers.get(id);
}

export const answerAround = element => answerIn(element.closest(".answer").id);

export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
  Object.assign(document.createElement("a"), {href: address, download: name}).click();
  setTimeout(URL.revokeObjectURL, 60000, address);
}

// To leave the page frees its worker, and to come back takes the search up again.
addEventListener("pagehide", () => answers.forEach(answer => answer.interrupted = answer.cancel()));
addEventListener("pageshow", () => answers.forEach(answer => answer.interrupted && answer.again()));

class Answer {
  constructor(place) {
    this.place = place;
    [this.working, this.failed, this.takeaway] = [".working", ".failed", ".takeaway"].map(one => place.querySelector(one));
  }

  async start(address, body) {
    this.search?.abort();
    const search = this.search = new AbortController();
    this.again = () => this.start(address, body);
    this.failed.hidden = this.takeaway.hidden = true;
    this.working.hidden = this.isDone = false;
    this.place.dataset.state = "working";
    this.place.querySelector("[data-slot=answer]").classList.add("stale");
    this.show({status: "Waiting for a worker"});
    try {
      for await (const part of linesOf(await ask(address, {body, signal: search.signal}))) this.show(part);
      if (!this.isDone) throw new Error(UNREACHABLE);
    } catch (error) {
      if (!search.signal.aborted) this.end("failed", error instanceof TypeError ? UNREACHABLE : error.message);
    }
  }

  cancel() {
    if (this.place.dataset.state !== "working") return false;
    this.search.abort();
    this.end("cancelled", "The search was cancelled, so this is not the whole answer.");
    this.failed.querySelector("button").focus();
    return true;
  }

  end(state, message) {
    this.place.dataset.state = state;
    this.working.hidden = true;
    this.failed.hidden = !message;
    this.failed.querySelector("p").textContent = message ? sentence(message) : "";
    this.place.querySelector(".stale")?.replaceChildren();
    if (state === "failed") document.getElementById("editor")?.setAttribute("open", "");
  }

  show(part) {
    if (part.error) throw new Error(part.error);
    if (part.title) document.title = `${this.title = part.title} · loopfinder`;
    if (part.list) document.getElementById("list").value ||= part.list;
    for (const [name, markup] of Object.entries(part.slots ?? {})) refill(this.place.querySelector(`[data-slot=${name}]`), markup);
    if (part.status) {
      const bar = this.working.querySelector("progress"), words = this.working.querySelector("[role=status]");
      if (words.textContent !== `${part.status}…`) words.textContent = `${part.status}…`;
      if (part.progress) bar.value = part.progress;
      else bar.removeAttribute("value");
    }
    if (part.files) {
      this.files = part.files;
      this.takeaway.hidden = false;
      this.takeaway.querySelectorAll("button").forEach(button => button.hidden = !part.files[button.dataset.file]);
    }
    if (part.done) {
      this.isDone = true;
      this.end("done");
      this.say("The answer is ready.");
    }
  }

  say(text) {
    this.takeaway.querySelector("[role=status]").textContent = text;
  }

  async copy(button) {
    // A browser lends its clipboard only to this machine, or over HTTPS.
    if (!navigator.clipboard) return this.save("chat");
    await navigator.clipboard.writeText(this.files.chat);
    this.say("Copied.");
    button.classList.add("ticked");
    setTimeout(() => button.classList.remove("ticked"), 2000);
  }

  save(form) {
    download(`${this.title.slice(0, 80)}.${form === "chat" ? "txt" : form}`, this.files[form]);
  }
}

// A fuller answer leaves open what the reader had opened, and the keyboard where it was.
function refill(slot, markup) {
  const keyOf = summary => `${summary.parentElement.closest(".combo")?.querySelector("h3").textContent.replace(/^\d+/, "")}`
    + (summary.querySelector("h3") ? "" : summary.textContent);
  const summaries = () => [...slot.querySelectorAll("summary")];
  const chosen = new Map(summaries().filter(one => one.isOpen !== one.parentElement.open || one.isChosen)
    .map(one => [keyOf(one), one.parentElement.open]));
  const focused = summaries().filter(one => one === document.activeElement).map(keyOf);
  slot.innerHTML = markup;
  slot.classList.remove("stale");
  for (const summary of summaries()) {
    summary.isChosen = chosen.has(keyOf(summary));
    summary.isOpen = summary.parentElement.open = chosen.get(keyOf(summary)) ?? summary.parentElement.open;
    if (focused.includes(keyOf(summary))) summary.focus({preventScroll: true});
  }
}

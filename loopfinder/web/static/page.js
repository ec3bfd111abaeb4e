// Joins the controls of a page to what they do. A button names its action under `data-do`.
import {answerAround, answerIn, download} from "./answers.js";
import {forget, keepFiles, keepText, mend, rememberDraft} from "./lists.js";
import {ask, complain} from "./server.js";
import {step, showMove} from "./stepper.js";

const actions = {
  cancel: button => answerAround(button).cancel(),
  again: button => answerAround(button).again(),
  copy: button => answerAround(button).copy(button),
  save: button => answerAround(button).save(button.dataset.file),
  back: button => step(button.closest(".stepper"), -1),
  next: button => step(button.closest(".stepper"), 1),
  forget,
  mend(button) {
    button.closest(".mend").querySelector("input").value = button.textContent;
    if ([...button.form.querySelectorAll("input")].every(input => input.value)) return mend(button.form);
  },
  async graph(button) {
    const reply = await ask("/api/graph", {body: button.form.querySelector("textarea").value});
    download("deck.graphml", await reply.text());
  },
  async update() {
    await ask("/api/update");
    location.reload();
  },
};

function on(kind, handle) {
  document.addEventListener(kind, async event => {
    try {
      await handle(event, event.target);
    } catch (error) {
      complain(error.message);
    }
  });
}

function addressOf(form, button) {
  const given = [...new FormData(form)].filter(([, value]) => value.trim());
  return `${button?.getAttribute("formaction") ?? form.getAttribute("action")}?${new URLSearchParams(given)}`;
}

// The answer follows the form, and so does the page's address.
function follow(form) {
  if (!form.reportValidity() || form.address === addressOf(form)) return;
  history.replaceState(null, "", form.address = addressOf(form));
  answerIn("answer").start(form.address);
}

on("click", (event, target) => {
  const button = target.closest("[data-do]");
  if (button) return actions[button.dataset.do](button);
  document.getElementById(target.closest("a[href^='#']")?.hash.slice(1))?.setAttribute("open", "");
});

on("submit", (event, form) => {
  event.preventDefault();
  if ("keeps" in form.dataset) return keepText(form);
  if ("mends" in form.dataset) return mend(form);
  if ("follows" in form.dataset) return follow(form);
  if (form.dataset.into) return answerIn(form.dataset.into).start(addressOf(form), form.querySelector("[data-body]")?.value);
  location.assign(addressOf(form, event.submitter));
});

on("change", (event, input) => {
  if (input.type === "file") return keepFiles(input.files);
  if (input.form && "follows" in input.form.dataset) follow(input.form);
});

on("input", async (event, input) => {
  if (input.type === "range") return showMove(input.closest(".stepper"));
  if (!input.list) return;
  offerAnother(input);
  const start = input.value;
  if (input.list.id !== "card-names" || start.length < 3) return;
  const names = await (await ask(`/api/names?${new URLSearchParams({start})}`, {method: "GET"})).json();
  if (input.value === start) input.list.replaceChildren(...names.map(name => new Option("", name)));
});

// Where several cards may be named, there is always one empty box.
function offerAnother(input) {
  if (!input.name || input.name === "card") return;
  const boxes = [...input.form.querySelectorAll(`input[list][name="${input.name}"]`)];
  if (boxes.some(box => !box.value)) return;
  const label = boxes.at(-1).closest("label"), another = label.cloneNode(true);
  another.querySelector("input").value = "";
  label.after(another);
}

on("dragover", event => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", event => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  return keepFiles(event.dataTransfer.files);
});

// A picture that does not load gives way to the card's text.
document.addEventListener("error", event => event.target.closest?.(".picture")?.remove(), true);

async function watchDownload(notice) {
  const {fetching, done, total} = await (await ask("/api/status", {method: "GET"})).json();
  if (!fetching) return location.reload();
  const bar = notice.querySelector("progress"), words = notice.querySelector("[role=status]");
  const told = `${done && done === total ? "Indexing" : "Downloading"} ${fetching}.`;
  if (words.textContent !== told) words.textContent = told;
  if (total && done < total) bar.value = done / total;
  else bar.removeAttribute("value");
  setTimeout(watchDownload, 400, notice);
}

document.querySelectorAll("[data-draft]").forEach(rememberDraft);
document.querySelectorAll("#download").forEach(watchDownload);
document.querySelectorAll("[data-starts]").forEach(place => answerIn(place.id).start(location.pathname + location.search));

// Gives the server deck lists to keep, and goes to their page.
import {ask} from "./server.js";

const DRAFT = `draft of ${new URLSearchParams(location.search).get("deck") ?? "a new list"}`;

async function keep(name, body) {
  const reply = await ask(`/lists?${new URLSearchParams({name: name.slice(0, 200)})}`, {body});
  return (await reply.json()).deck;
}

export async function keepText(form) {
  const text = form.querySelector("textarea").value;
  if (!text) throw new Error("there is no list to keep yet");
  const options = new URLSearchParams(location.pathname === "/deck" ? location.search : "");
  options.set("deck", await keep(form.dataset.name ?? "", text));
  if (form.querySelector("[data-draft]")) localStorage.removeItem(DRAFT);
  location.assign(`/deck?${options}`);
}

export async function keepFiles(files) {
  const options = new URLSearchParams();
  for (const file of [...files]) options.append("deck", await keep(file.name.replace(/\.\w+$/, ""), file));
  if (files.length) location.assign(`/${files.length > 1 ? "decks" : "deck"}?${options}`);
}

export async function forget(button) {
  const row = button.closest("li");
  if (!confirm(`Forget ${row.querySelector("a").textContent}? It cannot be brought back.`)) return;
  await ask(`/lists/${button.dataset.key}`, {method: "DELETE"});
  row.remove();
}

// Puts each right name in the place of the unknown one, and leaves the rest of the list as it was.
export function mend(form) {
  const box = document.getElementById("list"), lines = box.value.split("\n"), missed = [];
  for (const {dataset: {name, line}, children} of form.querySelectorAll(".mend")) {
    const right = children[0].querySelector("input").value.trim();
    if (!right) continue;
    const at = lines[line - 1]?.includes(name) ? line - 1 : lines.findIndex(text => text.includes(name));
    if (at < 0) missed.push(name);
    else lines[at] = lines[at].replace(name, () => right);
  }
  box.value = lines.join("\n");
  if (!missed.length) return keepText(box.form);
  box.closest("details").open = true;
  box.focus();
  throw new Error(`the list writes ${missed.join(" and ")} in another way, so mend it there`);
}

// What is typed outlives a reload, until the server has it.
export function rememberDraft(box) {
  box.value ||= localStorage.getItem(DRAFT) ?? "";
  if (box.value) box.closest("details")?.setAttribute("open", "");
  box.addEventListener("input", () => localStorage.setItem(DRAFT, box.value));
}

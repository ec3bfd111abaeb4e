// Steps through a combo's moves. After the last move of a pass comes its first again.

export function step(stepper, by) {
  const slider = stepper.querySelector("input"), scenes = [...stepper.querySelectorAll(".scene")];
  const wanted = slider.valueAsNumber + by, firstOfPass = scenes.findIndex(scene => scene.dataset.part === "pass");
  slider.value = wanted === scenes.length && firstOfPass >= 0 ? firstOfPass : wanted;
  showMove(stepper);
}

export function showMove(stepper) {
  const scenes = [...stepper.querySelectorAll(".scene")], scene = scenes[stepper.querySelector("input").value];
  scenes.forEach(one => one.classList.toggle("current", one === scene));
  stepper.querySelector("[role=status]").textContent = scene.querySelector(".told").textContent;
  const acting = scene.dataset.cards.split("\n");
  for (const box of stepper.parentElement.querySelectorAll("rect")) box.classList.toggle("acting", acting.includes(box.dataset.card));
}

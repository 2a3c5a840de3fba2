// Shows each program's time as a multiple of the chosen one's. The module has computed every ratio.

import { mount } from "../card.js";

mount("baseline", (card) => {
  const { root, data, shown } = card;
  const choices = root.querySelector("fieldset");
  const status = root.querySelector("[data-status]");

  const state = card.state({ chosen: 0 }, ({ chosen }) => {
    choices.elements[chosen].checked = true;
    status.textContent = card.say("status", { tool: data.tools[chosen] });
    root.querySelectorAll("[data-ratio]").forEach((cell, row) => {
      cell.textContent = shown.ratios[chosen][row];
    });
  });

  choices.addEventListener("change", (event) => {
    state.set({ chosen: Number(event.target.value) });
    card.announce(status.textContent);
  });
  choices.disabled = false;
});

// @ts-check
// Narrows the list of languages to those whose name, in any of its forms, has what is typed.

const box = /** @type {HTMLInputElement} */ (document.querySelector("[data-finds]"));
const list = /** @type {HTMLSelectElement} */ (document.getElementById(box.dataset.finds ?? ""));

/** @param {string} name */
const plain = (name) => name.normalize("NFD").replace(/\p{Mn}|\p{Cf}/gu, "").toLowerCase().trim();

const groups = Array.from(list.querySelectorAll("optgroup"), (group) => ({ group, options: [...group.querySelectorAll("option")] }));
const unlisted = list.options[list.options.length - 1];

/** @param {HTMLOptionElement} option */
const namesOf = (option) => [...option.text.split("·"), option.dataset.english ?? ""].map(plain);

function narrow() {
  const [wanted, chosen] = [plain(box.value), list.selectedOptions[0]];
  // Safari shows an option that is only hidden.
  for (const { group, options } of groups) {
    group.replaceChildren(...options.filter((option) => option === unlisted || option.value === wanted || namesOf(option).some((name) => name.includes(wanted))));
    group.hidden = !group.children.length;
  }
  const left = [...list.options];
  const best = left.find((option) => namesOf(option).includes(wanted)) ?? left.find((option) => namesOf(option).some((name) => name.startsWith(wanted)));
  list.value = (wanted ? (best ?? left[0]) : chosen).value;
}

box.addEventListener("input", narrow);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // a project's language cannot be changed, so it is looked at first
  list.focus();
});
box.hidden = false;

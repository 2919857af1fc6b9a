// An upload form: refuses too much before it is sent, and sends the paths of a folder's files.

import { format } from "./i18n.js";
import { toast } from "./toast.js";

const form = document.querySelector("form[data-largest]");
const button = form.querySelector("button.primary");
const label = button.textContent;

form.addEventListener("submit", (event) => {
  const files = [...form.elements.file.files, ...form.elements.folder.files];
  const largest = Number(form.dataset.largest);
  if (files.reduce((total, file) => total + file.size, 0) > largest) {
    event.preventDefault();
    toast(format(gettext("An upload can be %(size)s MiB. Zip the files, or add them in several parts."), { size: largest / 2 ** 20 }));
  } else {
    setBusy(true);
  }
});

form.addEventListener("formdata", ({ formData }) => {
  for (const file of form.elements.folder.files) formData.append("path", file.webkitRelativePath);
});

addEventListener("pageshow", () => setBusy(false));

function setBusy(busy) {
  button.disabled = busy;
  button.textContent = busy ? gettext("Reading…") : label;
}

// Completes each printed command with the folder that the page is in now, and makes its button copy it.

function typedFolder() {
  if (location.protocol !== "file:") return ".";
  const path = decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "");
  if (location.host !== "") return `"//${location.host}${path}"`;
  if (/^\/[a-z]:/i.test(path)) return `"${path.slice(1)}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

async function copyFrom(button) {
  const command = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(command);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
}

for (const place of document.querySelectorAll("[data-folder]")) place.textContent = typedFolder();
for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => copyFrom(button));
  button.addEventListener("blur", () => button.replaceChildren("Copy"));
}
